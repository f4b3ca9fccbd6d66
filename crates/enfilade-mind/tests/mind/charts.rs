//! Parts for drawing, and Mermaid.

use enfilade_mind::{Choice, Goal, Machine, Mind, Planner, Task};

use crate::stage::{Node, Rule, Stage, State, Word, act, state};

fn guard() -> Mind<Word, Word> {
    let fight = Node::selector([Node::check("safe"), act("shoot")]).named("cope");
    let states = [
        state("calm").on_enter(act("sigh")),
        State::new("alert").does(fight).rule(Rule::to("calm").after(5.0)),
    ];
    Mind::new(Machine::new(states).rule(Rule::to("alert").when("noise"))).unwrap()
}

#[test]
fn a_chart_has_every_state_rule_and_node() {
    let expected = r#"flowchart LR
  subgraph n0 ["machine"]
    n1("calm<br>on enter sigh<br>calm")
    subgraph n2 ["alert"]
      n5["cope<br>selector"]
      n6{{"safe"}}
      n5 --> n6
      n7("shoot")
      n5 --> n7
    end
    start0((" ")) --> n1
    any0(["any state"]) -->|"noise"| n2
    n2 -->|"after 5 s"| n1
  end
"#;
    assert_eq!(guard().to_mermaid(), expected);
}

#[test]
fn active_parts_and_steps_point_into_the_list_of_parts() {
    let (mind, mut steps) = (guard(), Vec::new());
    let mut stage = Stage::of(&mind);
    stage.set("noise");
    stage.brain.tick_traced(&mut stage.actor, 0.25, |step| steps.push((step.time, step.chooser)));
    assert_eq!(steps, [(0.25, 0), (0.25, 0), (0.25, 5)]);
    let active: Vec<_> = stage
        .brain
        .active()
        .map(|id| &mind.parts()[id])
        .map(|part| (part.kind, part.parent))
        .collect();
    assert_eq!(
        active,
        [("machine", None), ("state", Some(0)), ("selector", Some(2)), ("action", Some(5))]
    );
}

/// A chart with this name wherever a name can go.
fn chart_of(name: Word) -> String {
    let planner = Planner::new([Goal::new(name, name)], [Task::new(act(name), name).needs(name)]);
    let body = Node::utility(0.0, [Choice::new(1.0, planner).factor(name, 0.0, 1.0)]).named(name);
    let only =
        State::new(name).does(body).on_exit(Node::send(name)).rule(Rule::to(name).because(name));
    Mind::new(Machine::new([only])).unwrap().to_mermaid()
}

#[test]
fn hostile_names_stay_text() {
    let outside_quotes = |chart: &str| chart.split('"').step_by(2).collect::<String>();
    for name in [
        "a\"] --> x[\"b",
        "a\nend\nclick n0 call alert()",
        "<script>alert(1)</script>",
        "%%{init: {}}%%",
        "`**b**` $$x$$ fa:fa-car &amp; |",
        "__bold__",
        "go direction TB",
    ] {
        let chart = chart_of(name);
        assert_eq!(outside_quotes(&chart), outside_quotes(&chart_of("plain")), "{name}");
        let texts = chart.split('"').skip(1).step_by(2).collect::<String>().replace("<br>", "");
        for markup in ["<", "\n", "%", "`", "*", "$", ":", "&", "|", "__", "direction TB"] {
            assert!(!texts.contains(markup), "{markup} in {chart}");
        }
    }
    assert!(chart_of("a<b#1;").contains("\"a#60;b#35;1#59;\""));
}
