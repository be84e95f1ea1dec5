"""Pictures in, readings and throws out."""
