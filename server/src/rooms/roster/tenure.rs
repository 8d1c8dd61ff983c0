//! A tenure says how a person came by their seat, and whether the room owes them an autosave.

use std::collections::BTreeMap;

use hordehall_shared::names::PlayerName;

use crate::store::{Attendance, Seniority, Tenure};

/// Each person who holds a seat has one, under their folded name.
#[derive(Default)]
pub(in crate::rooms) struct Tenures(BTreeMap<String, Tenure>);

impl Tenures {
    pub(in crate::rooms) fn of(&self, name: &PlayerName) -> Tenure {
        self.0.get(name.folded()).copied().unwrap_or_default()
    }

    pub(in crate::rooms) fn set(&mut self, name: &PlayerName, tenure: Tenure) {
        self.0.insert(name.folded().into(), tenure);
    }

    /// Notes that someone is in their seat, for the first time or again.
    pub(in crate::rooms) fn arrive(&mut self, name: &PlayerName) {
        let newcomer = Tenure {
            seniority: Seniority::Latecomer,
            attendance: Attendance::NotCome,
        };
        let tenure = self.0.entry(name.folded().into()).or_insert(newcomer);
        if tenure.seniority == Seniority::Visitor {
            tenure.seniority = Seniority::Latecomer;
        }
        if tenure.attendance != Attendance::OwedAutosave {
            tenure.attendance = Attendance::Come;
        }
    }

    pub(in crate::rooms) fn mark_played(&mut self, name: &PlayerName) {
        if let Some(tenure) = self.0.get_mut(name.folded()) {
            tenure.attendance = Attendance::OwedAutosave;
        }
    }

    /// A founder's seat is kept however briefly they played.
    pub(in crate::rooms) fn end_visit(&mut self, name: &PlayerName) {
        if let Some(tenure) = self.0.get_mut(name.folded())
            && tenure.seniority == Seniority::Latecomer
        {
            tenure.seniority = Seniority::Visitor;
        }
    }

    pub(in crate::rooms) fn mark_autosaved(&mut self, name: &PlayerName) {
        if let Some(tenure) = self.0.get_mut(name.folded()) {
            tenure.attendance = Attendance::Autosaved;
        }
    }

    pub(in crate::rooms) fn begin_game(&mut self) {
        for tenure in self.0.values_mut() {
            *tenure = Tenure {
                seniority: Seniority::Founder,
                attendance: Attendance::Come,
            };
        }
    }

    pub(in crate::rooms) fn keep_only<'a>(
        &mut self,
        holders: impl Iterator<Item = &'a PlayerName>,
    ) {
        let holders: Vec<&str> = holders.map(PlayerName::folded).collect();
        self.0.retain(|name, _| holders.contains(&name.as_str()));
    }

    pub(in crate::rooms) fn is_founder(&self, name: &PlayerName) -> bool {
        self.of(name).seniority == Seniority::Founder
    }

    pub(in crate::rooms) fn is_visitor(&self, name: &PlayerName) -> bool {
        self.of(name).seniority == Seniority::Visitor
    }

    pub(in crate::rooms) fn is_owed_autosave(&self, name: &PlayerName) -> bool {
        matches!(
            self.of(name).attendance,
            Attendance::Come | Attendance::OwedAutosave
        )
    }

    pub(in crate::rooms) fn has_yet_to_play(&self, name: &PlayerName) -> bool {
        self.of(name).attendance == Attendance::Come
    }

    pub(in crate::rooms) fn has_come(&self, name: &PlayerName) -> bool {
        self.of(name).attendance != Attendance::NotCome
    }
}
