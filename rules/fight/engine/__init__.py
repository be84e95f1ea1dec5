"""The mechanism of a battle. It knows no hero, item or scenario by name."""
