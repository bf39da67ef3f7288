"""Reading a request: dates, negation, places, people and other facts, and the rest as subject."""
