//! A profile to look at: a flame graph, and a timeline of the frames around the worst picture.

use std::cmp::Reverse;
use std::ops::Range;

use polycart_engine::Stage;

use super::{Profile, column, every_stage, stage_name};
use crate::table::thousands;

const LEFT: f64 = 90.0;
const WIDTH: f64 = 1080.0;
const ROW: f64 = 20.0;
const CHARACTER_WIDTH: f64 = 7.3;
const TIMELINE_FRAMES: u32 = 24;
const STAGE_COLOURS: [&str; Stage::ALL.len() + 1] = [
    "#e6c229", "#f19a5b", "#8ac97a", "#6db5e8", "#b9a0e0", "#e4e4e4", "#7fd1c7", "#ef8392",
    "#b8a88f",
];

/// A drawing that grows downward.
struct Drawing {
    elements: String,
    y: f64,
}

impl Profile {
    pub fn to_svg(&self, title: &str) -> String {
        let mut drawing = Drawing {
            elements: String::new(),
            y: 0.0,
        };
        drawing.heading(&format!("{title}: {}", self.headline()));
        let stages: Vec<_> = every_stage().collect();
        for (place, &stage) in stages.iter().enumerate() {
            let edge = |place: usize| place as f64 / stages.len() as f64;
            let label = format!("{} {}", stage_name(stage), self.mean(self.cycles.of(stage)));
            drawing.bar(edge(place)..edge(place + 1), 0, stage, &label);
        }
        drawing.y += ROW;
        drawing.heading("Cycles a picture, by routine. Each stands over those it calls.");
        self.draw_flames(&mut drawing);
        drawing.heading(
            "Frames from line 240 on. A black bar is a blank period, and * a new picture.",
        );
        self.draw_timeline(&mut drawing);

        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" \
             font-family=\"monospace\" font-size=\"12\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}</svg>\n",
            LEFT + WIDTH + ROW,
            drawing.y + ROW,
            drawing.elements
        )
    }

    fn draw_flames(&self, drawing: &mut Drawing) {
        let (nodes, inclusive) = (&self.calls.nodes, self.calls.inclusive());
        let depth_of = |index: usize| self.calls.callers(&nodes[index]).count();
        let mut order: Vec<_> = (0..nodes.len())
            .filter(|&index| inclusive[index] > 0)
            .collect();
        order.sort_by_cached_key(|&index| (depth_of(index), Reverse(inclusive[index])));

        // Where the next callee of each node begins, and where the next root does.
        let (mut next_callee, mut next_root) = (vec![0; nodes.len()], 0);
        let across = |cycles: u64| cycles as f64 / self.cycles.total() as f64;
        for &index in &order {
            let (node, cycles) = (&nodes[index], inclusive[index]);
            let next = node
                .parent
                .map_or(&mut next_root, |parent| &mut next_callee[parent]);
            let start = std::mem::replace(next, *next + cycles);
            next_callee[index] = start;
            let name = &self.calls.routines[node.routine].name;
            let label = format!("{name} {} ({})", self.mean(cycles), self.share(cycles));
            drawing.bar(
                across(start)..across(start + cycles),
                depth_of(index),
                node.stage,
                &label,
            );
        }
        drawing.y += ROW * order.last().map_or(0, |&index| depth_of(index) + 1) as f64;
    }

    fn draw_timeline(&self, drawing: &mut Drawing) {
        let worst = &self.worst_picture().frames;
        let first = (worst.start.saturating_sub(TIMELINE_FRAMES / 4))
            .min(self.frames.saturating_sub(TIMELINE_FRAMES));
        for frame in first..self.frames.min(first + TIMELINE_FRAMES) {
            let ends = &self.frame_ends[..=frame as usize];
            let [end, start] = [0, 1].map(|back| ends.iter().nth_back(back).copied().unwrap_or(0));
            let across =
                |cycle: u64| (cycle.clamp(start, end) - start) as f64 / (end - start) as f64;
            let is_new = self
                .pictures
                .iter()
                .any(|picture| picture.frames.end == frame + 1);
            drawing.text(
                8.0,
                drawing.y,
                &format!("{frame} {}", if is_new { "*" } else { "" }),
            );

            let current = self.timeline.partition_point(|&(began, _)| began <= start) - 1;
            let spans = self.timeline.iter().enumerate().skip(current);
            for (index, &(began, stage)) in spans.take_while(|(_, span)| span.0 < end) {
                let ended = self.timeline.get(index + 1).map_or(end, |next| next.0);
                let label = format!("{} {}", stage_name(stage), thousands(ended - began));
                drawing.bar(across(began)..across(ended), 0, stage, &label);
            }
            for blank in &self.blanks {
                let span = across(blank.cycles.start)..across(blank.cycles.end);
                if !span.is_empty() {
                    let tip = format!(
                        "{} cycles, {} bytes",
                        thousands(blank.length()),
                        blank.bytes
                    );
                    drawing.rectangle(span, drawing.y + ROW - 1.0, 3.0, "black", &tip);
                }
            }
            drawing.y += ROW + 5.0;
        }
    }
}

impl Drawing {
    fn heading(&mut self, text: &str) {
        self.text(LEFT, self.y + ROW / 2.0, text);
        self.y += ROW * 1.5;
    }

    /// `span` is in shares of the width. The label shows as far as it fits, and whole on hover.
    fn bar(&mut self, span: Range<f64>, depth: usize, stage: Option<Stage>, label: &str) {
        let (x, y) = (LEFT + span.start * WIDTH, self.y + depth as f64 * ROW);
        let room = (((span.end - span.start) * WIDTH - 4.0) / CHARACTER_WIDTH) as usize;
        self.rectangle(span, y, ROW - 1.0, STAGE_COLOURS[column(stage)], label);
        // A figure that is cut short would mislead, so it is left out.
        let name = label.split(' ').next().unwrap_or(label);
        if label.chars().count() <= room {
            self.text(x + 3.0, y, label);
        } else if room >= 3 {
            self.text(x + 3.0, y, &name.chars().take(room).collect::<String>());
        }
    }

    fn rectangle(&mut self, span: Range<f64>, y: f64, height: f64, fill: &str, tip: &str) {
        let (x, width) = (LEFT + span.start * WIDTH, (span.end - span.start) * WIDTH);
        self.elements += &format!(
            "<rect x=\"{x:.2}\" y=\"{y}\" width=\"{:.2}\" height=\"{height}\" fill=\"{fill}\">\
             <title>{}</title></rect>\n",
            if width > 4.0 { width - 1.0 } else { width },
            escaped(tip)
        );
    }

    fn text(&mut self, x: f64, top: f64, text: &str) {
        self.elements += &format!(
            "<text x=\"{x:.2}\" y=\"{}\" pointer-events=\"none\">{}</text>\n",
            top + 14.0,
            escaped(text)
        );
    }
}

/// XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(
            |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'),
            "\u{FFFD}",
        )
}
