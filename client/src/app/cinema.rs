//! The cinema is where replays are picked and watched, with no server.

use std::path::Path;
use std::sync::mpsc::{Receiver, TryRecvError};

use super::clips::{Clips, show_folder};
use super::games::GAMES;
use crate::frame::Frame;
use crate::game_screen::Backdrop;
use crate::replays::{Listed, Shelf, list_in_background, open_to_watch};
use crate::screens::{ListRequest, Occasion, ReplayList, Viewer, ViewerRequest};
use crate::ui::Toasts;

pub(super) struct Cinema {
    shelf: Shelf,
    list: ReplayList,
    rows: Vec<Listed>,
    /// This is `None` once all the rows have come.
    more_rows: Option<Receiver<Listed>>,
    viewer: Option<Viewer>,
    toasts: Toasts,
}

/// Opens a file, and plays it from its start.
pub(crate) fn viewer_of(path: &Path) -> anyhow::Result<Viewer> {
    Viewer::new(open_to_watch(path)?, GAMES, Occasion::FromStart)
}

/// Shows a frame of a viewer, if there is one, and carries out its requests.
pub(super) fn show_viewer(
    viewer: &mut Option<Viewer>,
    frame: &mut Frame<'_>,
    clips: &mut Clips,
    toasts: &mut Toasts,
) {
    let Some(shown) = viewer.as_mut().map(|viewer| viewer.show(frame)) else {
        return;
    };
    let requests = shown.unwrap_or_else(|error| {
        toasts.warn(error.to_string());
        vec![ViewerRequest::Close]
    });
    for request in requests {
        match request {
            ViewerRequest::SaveClip(order) => clips.begin(order, frame),
            ViewerRequest::Close => *viewer = None,
        }
    }
    toasts.show(frame.egui, frame.now);
}

impl Cinema {
    pub(super) fn new(shelf: Shelf, viewer: Option<Viewer>) -> Self {
        Self {
            more_rows: Some(list_in_background(shelf.clone(), GAMES)),
            shelf,
            list: ReplayList::default(),
            rows: Vec::new(),
            viewer,
            toasts: Toasts::default(),
        }
    }

    pub(super) fn is_playing(&self) -> bool {
        self.viewer.is_some()
    }

    pub(super) fn watch(&mut self, path: &Path) {
        self.list = ReplayList::default();
        match viewer_of(path) {
            Ok(viewer) => self.viewer = Some(viewer),
            Err(error) => self.toasts.warn(error.to_string()),
        }
    }

    /// Shows one frame, and returns whether the player has left.
    pub(super) fn show(
        &mut self,
        frame: &mut Frame<'_>,
        backdrop: &dyn Backdrop,
        clips: &mut Clips,
    ) -> bool {
        if self.is_playing() {
            show_viewer(&mut self.viewer, frame, clips, &mut self.toasts);
            return false;
        }

        self.take_new_rows();
        backdrop.draw(frame);
        let requests = self
            .list
            .show(frame, &self.rows, self.more_rows.is_none(), GAMES);
        let has_left = requests.contains(&ListRequest::Back);
        for request in requests {
            if let Err(why) = self.carry_out(request) {
                self.toasts.warn(why);
            }
        }
        self.toasts.show(frame.egui, frame.now);
        has_left
    }

    fn take_new_rows(&mut self) {
        while let Some(more_rows) = &self.more_rows {
            match more_rows.try_recv() {
                Ok(row) => self.rows.push(row),
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => self.more_rows = None,
            }
        }
    }

    fn carry_out(&mut self, request: ListRequest) -> Result<(), String> {
        match request {
            ListRequest::Watch(path) => self.watch(&path),
            ListRequest::SetKept(path, is_kept) => {
                if let Some(row) = self.rows.iter_mut().find(|row| row.file.path == path) {
                    let moved = self.shelf.set_kept(&mut row.file, is_kept);
                    moved.map_err(|error| format!("That replay cannot be moved: {error}."))?;
                }
            }
            ListRequest::Delete(path) => {
                let removed = std::fs::remove_file(&path);
                removed.map_err(|error| format!("That replay cannot be deleted: {error}."))?;
                self.rows.retain(|row| row.file.path != path);
            }
            ListRequest::ShowReplays => show_folder(self.shelf.folder())?,
            ListRequest::ShowClips => show_folder(self.shelf.clips_folder())?,
            ListRequest::Back => {}
        }
        Ok(())
    }
}
