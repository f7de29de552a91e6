//! Keeping stored JSON small: a field at its default is left out.

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The default of a switch that is on unless it is stored as off.
pub fn yes() -> bool {
    true
}
