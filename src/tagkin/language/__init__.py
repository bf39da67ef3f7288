"""Words to words: tokens, stems, WordNet, lexicons and translation."""
