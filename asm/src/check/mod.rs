//! Checks that need the finished program.

mod timing;

use crate::link::Linked;
use crate::object::Object;

pub fn check(object: &mut Object, linked: &Linked) {
    for problem in timing::check(object, linked) {
        object.problems.report(problem);
    }
}
