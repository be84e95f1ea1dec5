"""What every game is written with: dice, tables, prompts and odds."""
