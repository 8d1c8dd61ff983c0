//! This module fetches the requests of those who want to join this window's game, and answers them.

use hordehall_server::JoinRequest;

use super::local_server::LocalServer;
use super::poll::Poll;
use crate::screens::join_request;

pub(super) struct JoinRequests {
    server: LocalServer,
    checks: Poll<Option<JoinRequest>>,
    oldest: Option<JoinRequest>,
}

impl JoinRequests {
    pub(super) fn watch(server: LocalServer) -> Self {
        let asked = server.clone();
        let checks = Poll::begin(move || asked.oldest_join_request());
        Self {
            server,
            checks,
            oldest: None,
        }
    }

    pub(super) fn show(&mut self, egui: &egui::Context) {
        if let Some(oldest) = self.checks.take() {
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
