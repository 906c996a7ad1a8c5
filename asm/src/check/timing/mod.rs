//! Counts the cycles on every path through each `.cycles` block.

mod cycles;
mod machine_code;
mod paths;
mod step;

use std::ops::RangeInclusive;

use cycles::Cycles;
use machine_code::MachineCode;
use paths::{Counter, Measurement};

use crate::link::Linked;
use crate::names::Name;
use crate::object::{Object, Purpose, TimedBlock};
use crate::problem::{Outcome, Problems, error};

type Report = (Name, RangeInclusive<u64>);

/// Gives the count for each block that has a name.
pub fn check(object: &Object, linked: &Linked, problems: &mut Problems) -> Vec<Report> {
    let mut reports = Vec::new();
    if object.timed_blocks.is_empty() && object.assumptions.is_empty() {
        return reports;
    }
    let mut code = MachineCode::new(object, linked);
    for (mark, assumption) in &object.assumptions {
        code.assume(*mark, assumption)
            .unwrap_or_else(|problem| problems.report(problem));
    }
    if problems.has_errors() {
        return reports;
    }
    let mut counter = Counter::new(&code);
    for block in &object.timed_blocks {
        match check_block(block, &code, &mut counter) {
            Ok(report) => reports.extend(report),
            Err(problem) if counter.is_exhausted() => {
                problems.stop(problem);
                break;
            }
            Err(problem) => problems.report(problem),
        }
    }
    reports
}

fn check_block(
    block: &TimedBlock,
    code: &MachineCode,
    counter: &mut Counter,
) -> Outcome<Option<Report>> {
    let at = block.start.at;
    let Measurement { cycles, remarks } =
        counter.measure(code.spot(block.start), Some(code.spot(block.end)), at)?;
    let allowed = match block.purpose {
        Purpose::Check(allowed) => code.bounds(allowed, 0, at)?,
        Purpose::Report(name) => return Ok(Some((name, cycles.least..=cycles.most))),
    };
    if allowed.least <= cycles.least && cycles.most <= allowed.most {
        return Ok(None);
    }
    let wanted = match allowed {
        Cycles { least, most } if least == most => format!("exactly {most}"),
        Cycles { least: 0, most } => format!("at most {most}"),
        _ => allowed.to_string(),
    };
    let problem = error(
        at,
        format!("this takes {cycles} cycles, but must take {wanted}"),
    );
    Err(remarks
        .into_iter()
        .fold(problem, |problem, (remark, at)| problem.see(remark, at)))
}
