"""An ordered map on processes or Dask. It knows nothing of the game."""
