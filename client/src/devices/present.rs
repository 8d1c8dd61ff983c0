//! Sound through rodio, and gamepads through gilrs.

use std::any::Any;
use std::num::NonZero;
use std::time::Duration;

use gilrs::{Axis, EventType, Gilrs};

use super::PadEvent;
use crate::sound::SAMPLE_RATE;
use crate::window::Button;

/// Plays `samples` for as long as the result is kept.
pub(crate) fn play(
    samples: impl Iterator<Item = f32> + Send + 'static,
) -> Result<Box<dyn Any>, &'static str> {
    // Or ALSA prints a page of complaints where there is no sound card.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    let opened = rodio::DeviceSinkBuilder::from_default_device().and_then(|device| {
        device
            .with_error_callback(|error| tracing::debug!(%error, "sound"))
            .open_sink_or_fallback()
    });
    let mut sink = opened.map_err(|_| "No sound device was found.")?;
    sink.log_on_drop(false);
    sink.mixer().add(Mono(samples));
    Ok(Box::new(sink))
}

struct Mono<I>(I);

impl<I: Iterator<Item = f32>> Iterator for Mono<I> {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.0.next()
    }
}

impl<I: Iterator<Item = f32>> rodio::Source for Mono<I> {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> rodio::ChannelCount {
        NonZero::<u16>::MIN
    }

    fn sample_rate(&self) -> rodio::SampleRate {
        NonZero::new(SAMPLE_RATE).unwrap_or(NonZero::<u32>::MIN)
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

/// `None` where the system will not list its gamepads.
pub(crate) struct Pads(Option<Gilrs>);

impl Pads {
    pub(crate) fn open() -> Self {
        Self(Gilrs::new().ok())
    }

    pub(crate) fn events(&mut self) -> Vec<PadEvent> {
        std::iter::from_fn(|| self.0.as_mut()?.next_event())
            .filter_map(|event| translate(event.event))
            .collect()
    }

    pub(crate) fn describe(&self) -> String {
        let first = self.0.as_ref().and_then(|pads| pads.gamepads().next());
        first.map_or_else(
            || "No gamepad is plugged in.".into(),
            |(_, pad)| format!("Gamepad: {}", pad.name()),
        )
    }
}

fn translate(event: EventType) -> Option<PadEvent> {
    Some(match event {
        EventType::ButtonPressed(theirs, _) => PadEvent::Pressed(button(theirs)?),
        EventType::ButtonReleased(theirs, _) => PadEvent::Released(button(theirs)?),
        EventType::AxisChanged(Axis::LeftStickX, right, _) => PadEvent::Across(right),
        EventType::AxisChanged(Axis::LeftStickY, up, _) => PadEvent::Along(-up),
        EventType::Disconnected => PadEvent::Gone,
        _ => return None,
    })
}

fn button(theirs: gilrs::Button) -> Option<Button> {
    use gilrs::Button as Theirs;
    Some(match theirs {
        Theirs::South | Theirs::RightTrigger2 => Button::A,
        Theirs::East => Button::B,
        Theirs::West => Button::X,
        Theirs::North => Button::Y,
        Theirs::LeftTrigger => Button::LeftBumper,
        Theirs::RightTrigger => Button::RightBumper,
        Theirs::Select => Button::Back,
        Theirs::Start => Button::Start,
        Theirs::DPadUp => Button::Up,
        Theirs::DPadDown => Button::Down,
        Theirs::DPadLeft => Button::Left,
        Theirs::DPadRight => Button::Right,
        _ => return None,
    })
}
