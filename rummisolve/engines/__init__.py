"""A request in, a result out. No column or state of an engine is seen outside this package."""
