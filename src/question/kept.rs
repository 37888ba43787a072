//! Keeps what one query has worked out for the next ones of its batch.
//!
//! Nothing has to say what it depends on. The fields that are read while a value is made are noted, and the value is
//! made again when one of those has changed.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use crate::core::Budget;
use crate::request::{Fields, Reads};

/// At most one value of each type.
#[derive(Default)]
pub struct Kept(RefCell<Vec<(Rc<dyn Any>, Reads)>>);

impl Kept {
    /// What `make` gives. Whatever it uses must come from `fields`, or be fixed for as long as this lives.
    #[inline]
    pub fn get<T: Any, E>(
        &self,
        fields: &Fields<'_>,
        budget: &mut Budget,
        make: impl FnOnce(&mut Budget) -> Result<T, E>,
    ) -> Result<Rc<T>, E> {
        let mut known = self.0.borrow_mut();
        let place = known.iter().position(|(value, _)| value.is::<T>());
        if let Some((value, reads)) = place.map(|place| &known[place])
            && fields.still_hold(*reads)
            && let Ok(value) = value.clone().downcast()
        {
            return Ok(value);
        }
        // Free the old value before the new one is made. The borrow must end too, since `make` may call `get`.
        place.map(|place| known.swap_remove(place));
        drop(known);
        let (value, reads) = fields.noting_reads(|| budget.keeping(make));
        let value = Rc::new(value?);
        self.0.borrow_mut().push((value.clone(), reads));
        Ok(value)
    }
}
