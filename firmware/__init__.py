"""The only place that joins games, vision, screens and devices."""
