"""Makes the weights that read photos. See docs/photos.md."""
