"""Generated pictures of dice, for the demo, the tests and the training of the networks."""
