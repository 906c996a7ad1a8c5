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
use crate::problem::{Outcome, Problem, error};

pub fn check(object: &Object, linked: &Linked) -> impl Iterator<Item = Box<Problem>> + use<> {
    let mut problems = Vec::new();
    if !object.timed_blocks.is_empty() || !object.assumptions.is_empty() {
        let mut code = MachineCode::new(object, linked);
        let assumptions = object.assumptions.iter();
        problems.extend(
            assumptions.filter_map(|(mark, assumption)| code.assume(*mark, assumption).err()),
        );
        if problems.is_empty() {
            let mut counter = Counter::new(&code);
            let blocks = object.timed_blocks.iter();
            problems
                .extend(blocks.filter_map(|block| check_block(block, &code, &mut counter).err()));
        }
    }
    problems.into_iter()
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
