//! A slot is a named save. One list loads, renames and deletes them, and one form saves them.

mod list;
mod name_field;
mod rows;
mod save_form;

pub(super) use list::SlotList;
pub(super) use save_form::SaveForm;
