"""Where each file format keeps its picture. Nothing here decodes or imports a decoder."""
