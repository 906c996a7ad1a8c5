//! Profiles as text.

use std::collections::BTreeMap;

use polycart_engine::Stage;

use super::{Blank, Profile, every_stage, stage_name};
use crate::table::{count, table, thousands};

/// Named profiles, one to a row.
pub fn comparison_table(profiles: &[(String, Profile)]) -> String {
    let is_used = |&stage: &Option<Stage>| profiles.iter().any(|(_, profile)| profile.lists(stage));
    let stages: Vec<_> = every_stage().filter(is_used).collect();
    let headings = ["scene", "pictures/s", "longest"].into_iter();
    let headings = headings.chain(stages.iter().copied().map(stage_name));
    let mut rows = vec![headings.chain(["total"]).map(str::to_owned).collect()];
    for (name, profile) in profiles {
        let mut row = vec![
            name.clone(),
            format!("{:.1}", profile.pictures_a_second()),
            profile.worst_picture().frames.len().to_string(),
        ];
        let cycles = stages.iter().map(|&stage| profile.cycles.of(stage));
        let cycles = cycles.chain([profile.cycles.total()]);
        row.extend(cycles.map(|cycles| thousands(profile.per_picture(cycles))));
        rows.push(row);
    }
    table(1, rows)
}

impl Profile {
    /// Every table, with at most `rows` routines and lines.
    pub fn report(&self, rows: usize) -> String {
        [
            self.summary(),
            self.stage_table(),
            self.blank_table(),
            self.routine_table(rows),
            self.line_table(rows),
        ]
        .join("\n")
    }

    pub(super) fn headline(&self) -> String {
        format!(
            "{:.1} pictures a second: {} in {:.1} seconds on {}",
            self.pictures_a_second(),
            thousands(self.pictures.len() as u64),
            self.seconds(),
            self.region
        )
    }

    /// The engine's own stages always get a column or a row, even if they took no cycles.
    fn lists(&self, stage: Option<Stage>) -> bool {
        !matches!(stage, None | Some(Stage::Game)) || self.cycles.of(stage) > 0
    }

    fn summary(&self) -> String {
        let mut stays = BTreeMap::new();
        for picture in self.pictures.iter().filter(|it| !it.ends_scene) {
            *stays.entry(picture.frames.len()).or_insert(0) += 1;
        }
        let stays: Vec<_> = (stays.into_iter())
            .map(|(frames, pictures)| format!("{pictures} for {}", count(frames, "frame")))
            .collect();
        let worst = &self.worst_picture().frames;
        format!(
            "{}\nPictures stay on the screen: {}\nThe worst stays {}, {:.2} seconds in\n\
             Objects in view: {:.1} on average\n\
             Waiting takes {} of all cycles\nCycles below are for one picture\n",
            self.headline(),
            stays.join(", "),
            count(worst.len(), "frame"),
            f64::from(worst.start) / self.region.frames_a_second(),
            self.mean_objects(),
            self.share(self.cycles.of(Some(Stage::Wait))),
        )
    }

    fn stage_table(&self) -> String {
        let worst = &self.worst_picture().cycles;
        let row = |name: &str, all: u64, worst: u64| {
            vec![
                name.to_owned(),
                self.mean(all),
                self.share(all),
                thousands(worst),
            ]
        };
        let stages = every_stage().filter(|&stage| self.lists(stage));
        let rows =
            stages.map(|stage| row(stage_name(stage), self.cycles.of(stage), worst.of(stage)));
        let total = row("total", self.cycles.total(), worst.total());
        with_headings(1, &["stage", "mean", "share", "worst"], rows.chain([total]))
    }

    /// Blank periods, grouped by how much of each goes to the upload.
    fn blank_table(&self) -> String {
        const BANDS: [&str; 5] = [
            "no upload",
            "up to 25%",
            "up to 50%",
            "up to 75%",
            "over 75%",
        ];
        let band_of = |blank: &Blank| match blank.bytes {
            0 => 0,
            _ => (blank.uploading * 4).div_ceil(blank.length()).max(1),
        };
        let rows = (0..).zip(BANDS).filter_map(|(band, name)| {
            let blanks: Vec<_> = self
                .blanks
                .iter()
                .filter(|blank| band_of(blank) == band)
                .collect();
            let most_bytes = blanks.iter().map(|blank| blank.bytes).max()?;
            let mean = |figure: fn(&Blank) -> u64| {
                thousands(blanks.iter().copied().map(figure).sum::<u64>() / blanks.len() as u64)
            };
            Some(vec![
                name.to_owned(),
                thousands(blanks.len() as u64),
                mean(Blank::length),
                mean(|blank| blank.uploading),
                mean(|blank| blank.bytes.into()),
                thousands(most_bytes.into()),
            ])
        });
        let headings = [
            "blank period used",
            "periods",
            "mean length",
            "uploading",
            "bytes",
            "most bytes",
        ];
        with_headings(1, &headings, rows)
    }

    fn routine_table(&self, most: usize) -> String {
        let rows = self.routines().into_iter().take(most).map(|routine| {
            vec![
                routine.name,
                self.mean(routine.own),
                self.share(routine.own),
                self.mean(routine.inclusive),
                format!("{:.1}", routine.entries as f64 / self.pictures.len() as f64),
            ]
        });
        with_headings(
            1,
            &["routine", "own", "share", "inclusive", "entries"],
            rows,
        )
    }

    fn line_table(&self, most: usize) -> String {
        let rows = (self.lines().into_iter().take(most)).map(|line| {
            vec![
                line.place,
                line.routine,
                self.mean(line.cycles),
                self.share(line.cycles),
            ]
        });
        with_headings(2, &["line", "routine", "cycles", "share"], rows)
    }

    pub(super) fn mean(&self, cycles: u64) -> String {
        thousands(self.per_picture(cycles))
    }

    pub(super) fn share(&self, cycles: u64) -> String {
        format!("{:.1}%", 100.0 * cycles as f64 / self.cycles.total() as f64)
    }
}

fn with_headings(
    text_columns: usize,
    headings: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
) -> String {
    let headings = headings.iter().map(|&heading| heading.to_owned()).collect();
    table(text_columns, [headings].into_iter().chain(rows))
}
