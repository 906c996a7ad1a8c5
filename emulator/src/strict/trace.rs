//! Which line to blame for a fault, and the calls that led to it.

use std::collections::HashSet;

use super::Strict;
use super::calls::Kind;
use crate::{Location, Site};

/// How far back a trace looks for a line of the game's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    ThisInterrupt,
    /// For what can show in an interrupt that is not to blame: a full stack, or a hang.
    WhatWasInterrupted,
}

impl Strict<'_> {
    /// If a game's call led to `site`, this gives only the game's own lines, and then also the
    /// place in the engine or a library that `site` is.
    pub fn trace(&self, site: Site, reach: Reach) -> (Location, Option<Location>) {
        let is_own = |site: &Site| self.game.as_ref().is_some_and(|game| game.wrote(*site));
        let mut sites = vec![site];
        for call in self.calls.latest_first() {
            let is_far_enough = reach == Reach::ThisInterrupt || sites.iter().any(is_own);
            if call.kind == Kind::Interrupt && is_far_enough {
                break;
            }
            sites.extend(call.site);
        }
        let mut inside = None;
        if sites.iter().any(is_own) {
            sites.retain(is_own);
            inside = (!is_own(&site)).then(|| self.cartridge.locate(site));
        }

        // `CALL_FAR` makes two calls from one line, of which the first is in the user's routine.
        let mut locations = Vec::from_iter(sites.iter().rev().map(|&site| self.locate(site)));
        locations.dedup_by_key(|location| location.place());
        locations.reverse();
        // Each line of a recursion is given once.
        let mut seen = HashSet::new();
        locations.retain(|location| seen.insert(location.place()));
        let called = |caller: Location, callee| Location {
            called_from: Some(caller.into()),
            ..callee
        };
        let location = locations.into_iter().rev().reduce(called);
        (location.expect("one of the sites is kept"), inside)
    }

    fn locate(&self, site: Site) -> Location {
        let mut location = self.cartridge.locate(site);
        if let Some(hook) = self.game.as_ref().and_then(|game| game.hook_at(site)) {
            location.routine = Some(hook.to_owned());
        }
        location
    }
}
