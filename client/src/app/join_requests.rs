//! This module fetches the requests of those who want to join this window's game, and answers them.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use hordehall_server::JoinRequest;

use super::local_server::LocalServer;
use crate::screens::join_request;

const BETWEEN_CHECKS: Duration = Duration::from_millis(300);

pub(super) struct JoinRequests {
    server: LocalServer,
    checks: Receiver<Option<JoinRequest>>,
    oldest: Option<JoinRequest>,
}

impl JoinRequests {
    /// Begins to ask the server, on a thread that ends when this is dropped.
    pub(super) fn watch(server: LocalServer) -> Self {
        let (sender, checks) = mpsc::sync_channel(1);
        let asked = server.clone();
        std::thread::spawn(move || {
            while sender.send(asked.oldest_join_request()).is_ok() {
                std::thread::sleep(BETWEEN_CHECKS);
            }
        });
        Self {
            server,
            checks,
            oldest: None,
        }
    }

    pub(super) fn show(&mut self, egui: &egui::Context) {
        if let Ok(oldest) = self.checks.try_recv() {
            self.oldest = oldest;
        }
        if let Some(request) = &self.oldest
            && let Some(answer) = join_request::show(egui, request)
        {
            let server = self.server.clone();
            let request = request.clone();
            std::thread::spawn(move || server.answer(request, answer));
            self.oldest = None;
        }
    }
}
