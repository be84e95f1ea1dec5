"""The roll log and the chronicles, written out for people and programs."""
