//! This module does for the title screen what takes time: connecting, and looking for servers.

use std::sync::mpsc::Receiver;
use std::sync::mpsc::TryRecvError;
use std::time::{Duration, Instant};

use hordehall_link::{LanSearch, ServerAddress};
use hordehall_shared::protocol::Role;

use super::connector::{
    Connector, Joined, Repair, changed_key, damaged_store, is_waiting_for_host, wants_password,
};
use super::games::GAMES;
use super::poll::Poll;
use crate::frame::Frame;
use crate::join_plan::JoinPlan;
use crate::profile::Profile;
use crate::screens::{TitleInput, TitleRequest, TitleScreen};

const BETWEEN_REQUESTS_TO_JOIN: Duration = Duration::from_secs(1);

pub(super) struct Title {
    screen: TitleScreen,
    joining: Option<Joining>,
    waiting_for_host: Option<WaitingForHost>,
    lan_search: Option<LanSearch>,
    /// This is where the server on this computer was running, when it was last looked for.
    local_address: Option<ServerAddress>,
    local_checks: Poll<Option<ServerAddress>>,
}

pub(super) enum TitleExit {
    Joined(Box<Joined>),
    Replays,
    Workshop,
    Quit,
}

/// This is a plan that another thread is carrying out.
struct Joining {
    /// The plan is kept in case it must be tried again with a password.
    plan: JoinPlan,
    outcome: Receiver<anyhow::Result<Joined>>,
}

/// We keep asking in the background, while the screen offers to take a password instead.
struct WaitingForHost {
    plan: JoinPlan,
    ask_again_at: Instant,
}

impl Title {
    /// Opens the title screen, with the problem that has led back to it, if any.
    pub(super) fn new(profile: &Profile, connector: &Connector, problem: Option<String>) -> Self {
        let server = connector.local_server().clone();
        Self {
            screen: TitleScreen::new(profile.name().to_string(), problem),
            joining: None,
            waiting_for_host: None,
            lan_search: None,
            local_address: None,
            local_checks: Poll::begin(move || server.address()),
        }
    }

    /// Shows one frame and carries out its requests. It returns `None` while the title stays.
    pub(super) fn show(
        &mut self,
        frame: &mut Frame<'_>,
        roles: &[Role],
        profile: &mut Profile,
        connector: &Connector,
    ) -> Option<TitleExit> {
        if let Some(address) = self.local_checks.take() {
            self.local_address = address;
        }
        let lan_servers = self.lan_search.as_mut().map(LanSearch::found);
        let input = TitleInput {
            settings: profile.settings(),
            roles,
            games: GAMES,
            unfinished_game: profile.unfinished_game(),
            local_server: self.local_address.as_ref(),
            lan_servers: lan_servers.as_deref(),
            is_connecting: self.joining.is_some() && self.waiting_for_host.is_none(),
        };

        let was_showing_settings = self.screen.is_showing_settings();
        for request in self.screen.show(frame, &input) {
            match request {
                TitleRequest::Join { name, plan } => {
                    self.begin_joining(profile, connector, &name, plan);
                }
                TitleRequest::RepairAndJoin { backup, plan } => {
                    let repair = Some(Repair { backup });
                    let outcome = connector.begin_joining(profile, plan.clone(), None, repair);
                    self.joining = Some(Joining { plan, outcome });
                }
                TitleRequest::CancelJoin => {
                    self.joining = None;
                    self.waiting_for_host = None;
                }
                TitleRequest::BeginLanSearch => self.begin_lan_search(),
                TitleRequest::EndLanSearch => self.lan_search = None,
                TitleRequest::OpenReplays => return Some(TitleExit::Replays),
                TitleRequest::OpenWorkshop => return Some(TitleExit::Workshop),
                TitleRequest::Quit => return Some(TitleExit::Quit),
            }
        }

        // A connection waits for the player to close the settings.
        if was_showing_settings {
            return None;
        }
        self.ask_host_again(profile, connector, frame.now);
        let joined = self.finish_joining()?;
        profile.remember_join(&joined.plan);
        Some(TitleExit::Joined(Box::new(joined)))
    }

    fn begin_joining(
        &mut self,
        profile: &mut Profile,
        connector: &Connector,
        name: &str,
        plan: JoinPlan,
    ) {
        self.waiting_for_host = None;
        if let Err(error) = profile.rename(name) {
            self.screen.report(error.to_string());
            return;
        }
        let outcome = connector.begin_joining(profile, plan.clone(), None, None);
        self.joining = Some(Joining { plan, outcome });
    }

    pub(super) fn report(&mut self, problem: String) {
        self.screen.report(problem);
    }

    pub(super) fn wait_for_host(&mut self, plan: JoinPlan, sentence: String) {
        if self.waiting_for_host.is_none() {
            self.screen.wait_for_host(plan.clone(), sentence);
        }
        self.waiting_for_host = Some(WaitingForHost {
            plan,
            ask_again_at: Instant::now() + BETWEEN_REQUESTS_TO_JOIN,
        });
    }

    fn ask_host_again(&mut self, profile: &Profile, connector: &Connector, now: Instant) {
        if let Some(waiting) = &self.waiting_for_host
            && waiting.ask_again_at <= now
            && self.joining.is_none()
        {
            let plan = waiting.plan.clone();
            let outcome = connector.begin_joining(profile, plan.clone(), None, None);
            self.joining = Some(Joining { plan, outcome });
        }
    }

    /// Returns the connection once it has been made. If it has failed, the screen is told why.
    fn finish_joining(&mut self) -> Option<Joined> {
        let outcome = match self.joining.as_ref()?.outcome.try_recv() {
            Ok(outcome) => outcome,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => {
                Err(anyhow::anyhow!("Joining has failed; try again."))
            }
        };
        let plan = self.joining.take()?.plan;
        match outcome {
            Ok(joined) => Some(joined),
            Err(error) => {
                self.report_failure(&error, plan);
                None
            }
        }
    }

    fn report_failure(&mut self, error: &anyhow::Error, plan: JoinPlan) {
        if is_waiting_for_host(error) {
            self.wait_for_host(plan, error.to_string());
            return;
        }
        if self.waiting_for_host.take().is_some() {
            self.screen.stop_waiting_for_host();
        }

        if let Some(address) = changed_key(error) {
            self.screen.warn_of_changed_key(address, plan);
            return;
        }
        if let Some(damaged) = damaged_store(error) {
            self.screen.offer_repair(damaged.backup.clone(), plan);
            return;
        }
        self.screen.report(error.to_string());
        if wants_password(error) {
            self.screen.ask_for_password(plan);
        }
    }

    fn begin_lan_search(&mut self) {
        match LanSearch::begin() {
            Ok(search) => self.lan_search = Some(search),
            Err(error) => self.screen.report(error.to_string()),
        }
    }
}
