"""Works out a sheet's layout: which way it runs, its games, and what each column and row is."""
