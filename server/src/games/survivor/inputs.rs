//! An input queue holds one player's inputs until their steps.
//!
//! A step takes at most one, so sending faster never moves a hero faster. With none waiting the
//! hero stands still rather than repeating the last: its position then depends only on the inputs
//! applied, which is what lets a client predict it exactly, whatever the network does.

use std::collections::VecDeque;

use hordehall_shared::survivor::Input;
use hordehall_shared::survivor::messages::{Inputs, MAX_QUEUED_INPUTS};
use hordehall_shared::survivor::snapshot::Receipt;

use crate::ids::ConnectionId;

/// This many inputs may wait even if they do nothing, as a cushion against jitter.
const JITTER_BUFFER: usize = 2;

pub(super) struct InputQueue {
    sender: ConnectionId,
    waiting: VecDeque<NumberedInput>,
    last_applied: u32,
}

struct NumberedInput {
    number: u32,
    input: Input,
}

impl InputQueue {
    pub(super) fn new(sender: ConnectionId) -> Self {
        Self {
            sender,
            waiting: VecDeque::new(),
            last_applied: 0,
        }
    }

    pub(super) fn sender(&self) -> ConnectionId {
        self.sender
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub(super) fn extend(&mut self, Inputs { first, inputs }: Inputs) {
        for (number, input) in (first..=u32::MAX).zip(inputs) {
            if self.waiting.len() == MAX_QUEUED_INPUTS {
                self.waiting.pop_front();
            }
            self.waiting.push_back(NumberedInput { number, input });
        }
    }

    /// Standing still for less time leads to the same place, so this sheds lag for nothing. That
    /// holds only while the hero's motion has nothing to count down. Inputs for steps that follow at
    /// once are no lag.
    pub(super) fn skip_idle_backlog(&mut self, steps_to_follow: u32) {
        let allowed = JITTER_BUFFER + steps_to_follow as usize;
        while self.waiting.len() > allowed && self.waiting[0].input == Input::IDLE {
            self.take();
        }
    }

    pub(super) fn take(&mut self) -> Option<Input> {
        let NumberedInput { number, input } = self.waiting.pop_front()?;
        self.last_applied = number;
        Some(input)
    }

    pub(super) fn receipt(&self) -> Receipt {
        Receipt {
            applied: self.last_applied,
            queued: self.waiting.len() as u8,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RIGHT: Input = Input::towards(1, 0);

    fn queue_of(inputs: Vec<Input>) -> InputQueue {
        let mut queue = InputQueue::new(ConnectionId::next());
        queue.extend(Inputs { first: 1, inputs });
        queue
    }

    #[test]
    fn a_flood_keeps_only_the_newest_inputs_and_a_step_takes_one() {
        let mut queue = queue_of(vec![RIGHT; 1000]);
        queue.skip_idle_backlog(0);
        assert_eq!(queue.take(), Some(RIGHT));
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
        assert_eq!(queue.take(), Some(RIGHT));
        assert_eq!(queue.take(), None);
        assert_eq!(queue.receipt().applied, 1);
    }

    #[test]
    fn catching_up_skips_only_inputs_that_do_nothing() {
        let attack = Input {
            attack: true,
            ..Input::IDLE
        };
        let mut inputs = vec![Input::IDLE; 20];
        inputs.insert(10, attack);
        let mut queue = queue_of(inputs);
        queue.skip_idle_backlog(0);
        assert_eq!(queue.take(), Some(attack));
    }
}
