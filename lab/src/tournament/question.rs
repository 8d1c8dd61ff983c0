//! These functions write the parts of a question in the line protocol.
//!
//! A run asks millions of questions, so each function appends to a buffer that is used again.

use hordehall_shared::games::Seat;

/// Appends a field that holds a list, such as ` hand=R5,W`.
pub(super) fn push_field<T>(
    line: &mut String,
    name: &str,
    items: impl IntoIterator<Item = T>,
    push_item: impl Fn(&mut String, T),
) {
    line.push(' ');
    line.push_str(name);
    line.push('=');

    let mut items = items.into_iter();
    if let Some(first) = items.next() {
        push_item(line, first);
    }
    for item in items {
        line.push(',');
        push_item(line, item);
    }
}

/// Appends a number, several times as fast as `write!` does.
pub(super) fn push_number(line: &mut String, number: impl itoa::Integer) {
    line.push_str(itoa::Buffer::new().format(number));
}

/// Returns every seat in the order of play, from the one after `own` to `own` itself.
pub(super) fn seats_after(
    own: Seat,
    seats: usize,
    clockwise: bool,
) -> impl Iterator<Item = Seat> + Clone {
    let following = move |seat: &Seat| {
        if clockwise {
            Some(seat.next(seats))
        } else {
            Some(seat.previous(seats))
        }
    };
    std::iter::successors(Some(own), following)
        .skip(1)
        .take(seats)
}
