//! A run's figures for programs.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::findings::Findings;
use crate::analysis::{Charge, Deals, Estimate, Histogram, Job, Ranked, Run, Tally};
use crate::loss::Cause;
use crate::solver::ReasonKind;
use crate::task::verify::audit_json;

/// A JSON object that is built field by field.
#[derive(Default)]
pub(super) struct Object(Map<String, Value>);

impl Object {
    pub(super) fn of(key: &str, value: impl Into<Value>) -> Self {
        Self::default().with(key, value)
    }

    pub(super) fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0.insert(key.into(), value.into());
        self
    }

    /// Adds a figure and, beside it, `KEY_interval`.
    pub(super) fn figure(self, key: &str, estimate: Estimate) -> Self {
        self.with(key, estimate.value)
            .with(&format!("{key}_interval"), estimate.interval())
    }

    pub(super) fn list<T>(
        self,
        key: &str,
        all: impl IntoIterator<Item = T>,
        each: impl Fn(T) -> Self,
    ) -> Self {
        self.with(key, Value::from_iter(all.into_iter().map(each)))
    }

    pub(super) fn and(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }
}

impl From<Object> for Value {
    fn from(object: Object) -> Self {
        Self::Object(object.0)
    }
}

impl Serialize for Findings {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        json(self).serialize(to)
    }
}

fn json(findings @ Findings { run, verified, .. }: &Findings) -> Value {
    let plan = &run.plan;
    let mut object = match plan.job {
        Job::Bound => best(run),
        Job::Simulate => scores(run, 0),
        Job::Losses => losses(run),
        Job::Compare => comparison(run),
        Job::Analyze => Object::of("verify", json!(verified)).with("losses", losses(run)),
    };
    if plan.job != Job::Bound && plan.bounds() {
        object = object.with("bound", best(run));
    }
    if plan.extras.audit {
        object = object.with("audit", audit_json(&run.tally.audit));
    }
    if !plan.ranked.is_empty() {
        let worth = |(rule, team)| Object::of("rule", rule).and(difference(&run.tally, team));
        object = object.list("rule_worth", run.ranked_rules(), worth);
    }
    object = object.and(settings(findings));
    // Last, where they move no column of CSV.
    if plan.cause_deals() > 0 {
        object = object
            .list("causes", run.tally.causes.ranked(), cause)
            .with("cause_games", run.tally.causes.games);
    }
    object.into()
}

pub(super) fn settings(Findings { run, cut_short, .. }: &Findings) -> Object {
    let plan = &run.plan;
    let object = Object::of("players", plan.rules.players())
        .with("variant", plan.rules.variant().name())
        .with("rules", plan.rules.to_string());
    let object = match &plan.deals {
        // As text, since JavaScript would round a large one.
        Deals::Random(sample) => object
            .with("seed", sample.seed.to_string())
            .with("complete", run.short_of().is_none()),
        Deals::File(name) if *cut_short => {
            object.with("deal_file", &**name).with("complete", false)
        }
        Deals::File(name) => object.with("deal_file", &**name),
    };
    object.with("command", &*plan.command)
}

fn histogram(scores: &Histogram) -> Value {
    scores
        .iter()
        .map(|(score, count)| (score.to_string(), count))
        .collect()
}

fn best(run: &Run) -> Object {
    let tally = &run.tally;
    let reason = |(kind, deals): (ReasonKind, u64)| {
        let object = Object::of("reason", kind.name()).with("deals", deals);
        object.figure("share", Estimate::share(deals, tally.deals))
    };
    let mut upper = Object::default();
    if tally.unresolved_deals() > 0 {
        upper = upper
            .with("mean_best_upper", tally.bound.upper.mean(tally.max).value)
            .with("winnable_upper", tally.bound.upper.share(tally.max).value);
    }
    Object::of("deals", tally.deals)
        .with("max", tally.max)
        .figure("mean_best", tally.mean_best())
        .figure("winnable", tally.winnable())
        .with("unresolved", tally.unresolved_deals())
        .with("histogram", histogram(&tally.bound.best))
        .list("reasons", tally.bound.kinds(), reason)
        .with("certified", tally.bound.certified)
        .and(upper)
}

fn scores(Run { plan, tally, .. }: &Run, team: usize) -> Object {
    let object = Object::of("convention", &*plan.sides[team])
        .with("games", tally.deals)
        .with("max", tally.max)
        .figure("mean", tally.mean(team))
        .figure("perfect", tally.perfect(team))
        .figure("strikeouts", tally.strikeouts(team))
        .with("histogram", histogram(&tally.teams[team].scores));
    if !plan.counts_fouls() {
        return object;
    }
    let object = object.with("fouls", json!(tally.fouls_of(team, u8::MAX)));
    let agent = |(agent, places)| {
        let fouls = json!(tally.fouls_of(team, places));
        Object::of("agent", agent).and(Object(fouls.as_object().cloned().unwrap_or_default()))
    };
    match plan.seats_of_agents() {
        agents if team == 0 && !agents.is_empty() => object.list("fouls_by_agent", agents, agent),
        _ => object,
    }
}

fn losses(run: &Run) -> Object {
    let (tally, losses) = (&run.tally, &run.tally.losses);
    let charged = |label: Value, charge: Charge| {
        let label = Object(label.as_object().cloned().unwrap_or_default());
        label
            .figure("points", tally.per_game(charge.points))
            .with("games", charge.games)
    };
    let luck = |cause| match (run.plan.extras.luck, losses.luck(cause)) {
        (None, _) => Object::default(),
        (_, [expected, order]) => Object::default()
            .figure("expected", expected)
            .figure("deck_order", order),
    };
    let reason = |(&cause, charge): (&Cause, _)| {
        let rule = |(rule, charge)| charged(json!({ "rule": rule }), charge);
        let examples = losses.examples.of(cause).iter().map(|it| it.index);
        charged(json!({ "reason": cause.name() }), charge)
            .and(luck(Some(cause)))
            .list("by_rule", losses.rules_of(cause), rule)
            .with("examples", Value::from_iter(examples))
    };
    let reasons = losses.by_cause.ranked().into_iter().map(reason);
    let undecided = (losses.undecided.games > 0)
        .then(|| charged(json!({ "reason": "undecided" }), losses.undecided));
    let origin = |(origin, charge)| charged(json!(origin), charge);
    let turn = |(turn, charge)| charged(json!({ "turn": turn }), charge);
    let mut object = scores(run, 0)
        .figure("unavoidable", tally.unavoidable())
        .with("unresolved", tally.unresolved_games())
        .with("reasons", Value::from_iter(reasons.chain(undecided)))
        .list("by_rule", losses.by_origin.ranked(), origin)
        .list("by_turn", losses.by_turn.iter(), turn);
    if run.has_seats() {
        let seat = |(seat, agent): (usize, _)| {
            charged(
                json!({"seat": seat, "agent": agent}),
                losses.by_seats.get(&(1u8 << seat)),
            )
        };
        let agent = |(agent, mask): (_, u8)| {
            charged(
                json!({"agent": agent, "seats": mask.count_ones()}),
                losses.by_seats.get(&mask),
            )
        };
        object = object
            .list("by_seat", run.plan.agents().into_iter().enumerate(), seat)
            .list("by_agent", run.plan.seats_of_agents(), agent);
    }
    if let Some(orders) = run.plan.extras.luck {
        let luck = luck(None).with("orders", orders);
        object = object.with("luck", luck.with("unresolved", losses.unweighed));
    }
    object
}

fn cause(
    Ranked {
        source,
        per_game,
        gain,
        example,
    }: Ranked,
) -> Object {
    Object::of("mishap", source.mishap.name())
        .with("detail", source.detail.map(|it| it.name()))
        .with("rule", &*source.rule)
        .with("case", source.case.as_deref())
        .with("failure", source.failure.map(|it| it.name()))
        .figure("per_game", per_game)
        .with("gain", gain.map(|it| it.value))
        .with("gain_interval", gain.map(Estimate::interval))
        .with("first_deal", example.0.index)
        .with("first_turn", example.1)
}

fn difference(tally: &Tally, team: usize) -> Object {
    Object::of("difference", tally.difference(team).value)
        .with("interval", tally.difference(team).interval())
        .figure("perfect_difference", tally.perfect_difference(team))
}

fn comparison(run: &Run) -> Object {
    let tally = &run.tally;
    difference(tally, 1)
        .with("games", tally.deals)
        .with("a_ahead", tally.teams[1].behind.total())
        .with("b_ahead", tally.teams[1].ahead.total())
        .with("a", scores(run, 0))
        .with("b", scores(run, 1))
}
