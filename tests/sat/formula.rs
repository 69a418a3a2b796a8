//! Clauses and unary numbers over the SAT solver.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};

pub struct Formula {
    solver: BasicSolver,
    /// A literal that is always true.
    pub yes: Lit,
}

/// A number as literals: the one at index k says "more than k".
pub type Unary = Vec<Lit>;

impl Formula {
    pub fn new() -> Self {
        let mut solver = BasicSolver::default();
        let yes = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![yes]);
        Self { solver, yes }
    }

    /// Whether the clauses can all hold, unless this many steps do not settle it.
    pub fn solve(mut self, steps: u64) -> Option<bool> {
        let left = std::cell::Cell::new(steps);
        self.solver
            .cb_mut()
            .set_stop(move || left.replace(left.get().saturating_sub(1)) == 0);
        let verdict = self.solver.solve_limited(&[]);
        (verdict != lbool::UNDEF).then_some(verdict == lbool::TRUE)
    }

    pub fn constant(&self, value: bool) -> Lit {
        if value { self.yes } else { !self.yes }
    }

    pub fn fresh(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    pub fn several(&mut self, count: usize) -> Vec<Lit> {
        (0..count).map(|_| self.fresh()).collect()
    }

    /// If all of `given` hold, so does one of `then`.
    pub fn rule(&mut self, given: &[Lit], then: &[Lit]) {
        let mut clause = given
            .iter()
            .map(|&it| !it)
            .chain(then.iter().copied())
            .collect();
        self.solver.add_clause_reuse(&mut clause);
    }

    /// A literal that holds just when one of these does.
    pub fn any(&mut self, literals: &[Lit]) -> Lit {
        let mut open = literals.to_vec();
        open.retain(|&it| it != !self.yes);
        match open[..] {
            [] => !self.yes,
            [only] => only,
            _ => {
                let any = self.fresh();
                self.rule(&[any], &open);
                open.iter().for_each(|&it| self.rule(&[it], &[any]));
                any
            }
        }
    }

    pub fn exactly_one(&mut self, literals: &[Lit]) {
        self.rule(&[], literals);
        let mut earlier = !self.yes;
        for &literal in literals {
            self.rule(&[earlier, literal], &[]);
            earlier = self.any(&[earlier, literal]);
        }
    }

    /// Literals of which exactly one holds.
    pub fn choice(&mut self, count: usize) -> Vec<Lit> {
        let literals = self.several(count);
        self.exactly_one(&literals);
        literals
    }

    pub fn number(&self, value: usize, most: usize) -> Unary {
        (0..most).map(|k| self.constant(value > k)).collect()
    }

    pub fn at_least(&self, number: &[Lit], value: isize) -> Lit {
        match usize::try_from(value - 1) {
            Ok(index) => number.get(index).copied().unwrap_or(!self.yes),
            Err(_) => self.yes,
        }
    }

    /// The number after the one change whose literal holds. It may not fall below zero, and stops
    /// rising at its most.
    pub fn changed(&mut self, number: &[Lit], changes: &[(Lit, isize)]) -> Unary {
        let result = self.several(number.len());
        for &(when, change) in changes {
            self.rule(&[when], &[self.at_least(number, -change)]);
            for (value, &after) in (1..).zip(&result) {
                let before = self.at_least(number, value - change);
                self.rule(&[when, before], &[after]);
                self.rule(&[when, after], &[before]);
            }
        }
        result
    }

    /// A number that is at most the sum of these.
    pub fn at_most_sum(&mut self, numbers: &[Unary]) -> Unary {
        if numbers.len() < 2 {
            return numbers.concat();
        }
        let (left, right) = numbers.split_at(numbers.len() / 2);
        let (left, right) = (self.at_most_sum(left), self.at_most_sum(right));
        let sum = self.several(left.len() + right.len());
        for i in 0..=left.len() as isize {
            for j in 0..=right.len() as isize {
                let parts = [self.at_least(&left, i + 1), self.at_least(&right, j + 1)];
                self.rule(&[self.at_least(&sum, i + j + 1)], &parts);
            }
        }
        sum
    }
}
