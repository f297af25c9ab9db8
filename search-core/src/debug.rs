//! `Debug` for the drivers.

/// Implements `Debug` for a driver without asking it of the problem or its states.
macro_rules! debug_driver {
    ($driver:ident<P: $bound:ident>) => {
        impl<P: $bound> std::fmt::Debug for $driver<P> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($driver))
                    .field("stats", &self.stats)
                    .finish_non_exhaustive()
            }
        }
    };
}
