//! One player's inputs, waiting for their steps.
//!
//! A step takes at most one, so sending faster never moves a hero faster. With none waiting the
//! hero stands still rather than repeating the last: its position then depends only on the inputs
//! applied, which is what lets a client predict it exactly, whatever the network does.

use std::collections::VecDeque;

use hordehall_shared::survivor::Input;
use hordehall_shared::survivor::messages::{Inputs, MAX_QUEUED_INPUTS};
use hordehall_shared::survivor::snapshot::Receipt;

use crate::connection::ConnectionId;

pub(super) struct InputQueue {
    sender: ConnectionId,
    /// Each with its number.
    waiting: VecDeque<(u32, Input)>,
    applied: u32,
}

impl InputQueue {
    pub(super) fn new(sender: ConnectionId) -> Self {
        Self {
            sender,
            waiting: VecDeque::new(),
            applied: 0,
        }
    }

    pub(super) fn sender(&self) -> ConnectionId {
        self.sender
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub(super) fn holds_pick(&self) -> bool {
        self.waiting.iter().any(|(_, input)| input.pick.is_some())
    }

    pub(super) fn extend(&mut self, Inputs { first, inputs }: Inputs) {
        for numbered in (first..=u32::MAX).zip(inputs) {
            if self.waiting.len() == MAX_QUEUED_INPUTS {
                self.waiting.pop_front();
            }
            self.waiting.push_back(numbered);
        }
    }

    /// Standing still for less time leads to the same place, so this sheds lag for nothing.
    pub(super) fn skip_idle_backlog(&mut self) {
        while self.waiting.len() > 2 && self.waiting[0].1 == Input::IDLE {
            self.take();
        }
    }

    pub(super) fn take(&mut self) -> Input {
        let Some((number, input)) = self.waiting.pop_front() else {
            return Input::IDLE;
        };
        self.applied = number;
        input
    }

    pub(super) fn receipt(&self) -> Receipt {
        Receipt {
            applied: self.applied,
            queued: self.waiting.len() as u8,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::connection::{Member, Outbox};

    const RIGHT: Input = Input::towards(1, 0);

    fn queue_of(inputs: Vec<Input>) -> InputQueue {
        let mut queue = InputQueue::new(Member::named("Ada".parse().unwrap(), Outbox::new().0).id);
        queue.extend(Inputs { first: 1, inputs });
        queue
    }

    #[test]
    fn a_flood_keeps_only_the_newest_inputs_and_a_step_takes_one() {
        let mut queue = queue_of(vec![RIGHT; 1000]);
        queue.skip_idle_backlog();
        assert_eq!(queue.take(), RIGHT);
        assert_eq!(
            queue.receipt(),
            Receipt {
                applied: 971,
                queued: 29
            }
        );
    }

    #[test]
    fn a_late_input_is_waited_for_and_not_guessed() {
        let mut queue = queue_of(vec![RIGHT]);
        assert_eq!([queue.take(), queue.take()], [RIGHT, Input::IDLE]);
        assert_eq!(queue.receipt().applied, 1);
    }

    #[test]
    fn catching_up_skips_only_inputs_that_do_nothing() {
        let attack = Input {
            attack: true,
            ..Input::IDLE
        };
        let mut queue =
            queue_of([vec![Input::IDLE; 10], vec![attack], vec![Input::IDLE; 10]].concat());
        queue.skip_idle_backlog();
        assert_eq!(queue.take(), attack);
    }
}
