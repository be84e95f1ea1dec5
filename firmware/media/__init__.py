"""Picture files and clips, read into arrays and written from them."""
