//! Counts the cycles on every path through each `.cycles` block.

mod cycles;
mod machine_code;
mod paths;
mod step;

use cycles::Cycles;
use machine_code::MachineCode;
use paths::{Counter, Measurement};

use crate::link::Linked;
use crate::object::{Object, TimedBlock};
use crate::problem::{Outcome, Problems, error};

pub fn check(object: &Object, linked: &Linked, problems: &mut Problems) {
    if object.timed_blocks.is_empty() && object.assumptions.is_empty() {
        return;
    }
    let mut code = MachineCode::new(object, linked);
    for (mark, assumption) in &object.assumptions {
        code.assume(*mark, assumption)
            .unwrap_or_else(|problem| problems.report(problem));
    }
    if problems.has_errors() {
        return;
    }
    let mut counter = Counter::new(&code);
    for block in &object.timed_blocks {
        match check_block(block, &code, &mut counter) {
            Ok(()) => {}
            Err(problem) if counter.is_exhausted() => return problems.stop(problem),
            Err(problem) => problems.report(problem),
        }
    }
}

fn check_block(block: &TimedBlock, code: &MachineCode, counter: &mut Counter) -> Outcome {
    let at = block.start.at;
    let allowed = code.bounds(block.allowed, 0, at)?;
    let Measurement { cycles, remarks } =
        counter.measure(code.spot(block.start), Some(code.spot(block.end)), at)?;
    if allowed.least <= cycles.least && cycles.most <= allowed.most {
        return Ok(());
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
