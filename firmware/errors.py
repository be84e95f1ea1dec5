class Refusal(Exception):
    """Bad input or a fault, in one line that names the cause and the remedy."""
