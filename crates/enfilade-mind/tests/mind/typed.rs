//! The order of a state machine's hooks, and the reasons that it gives.

use enfilade_mind::{Behaviour, Change, StateMachine};

/// Goes wherever it is told, and writes down what is called.
#[derive(Default)]
struct Recorder {
    wish: Option<char>,
    calls: Vec<String>,
}

impl Behaviour<char> for Recorder {
    fn decide(&mut self, state: char, elapsed: u64) -> Option<Change<char>> {
        self.calls.push(format!("decide {state} {elapsed}"));
        self.wish.take().map(|state| Change::to(state, "was told to"))
    }

    fn exit(&mut self, state: char) {
        self.calls.push(format!("exit {state}"));
    }

    fn enter(&mut self, state: char) {
        self.calls.push(format!("enter {state}"));
        if state == 'b' {
            self.wish = Some('c');
        }
    }
}

#[test]
fn a_wish_made_while_entering_waits_for_the_next_update() {
    let (mut machine, mut recorder) = (StateMachine::new('a'), Recorder::default());
    assert_eq!(machine.update(&mut recorder, 10), None);
    recorder.wish = Some('b');
    let transition = machine.update(&mut recorder, 14).unwrap();
    assert_eq!(
        (transition.to_string().as_str(), transition.time, machine.state()),
        ("a → b: was told to", 14, 'b')
    );
    machine.update(&mut recorder, 15);
    assert_eq!(
        recorder.calls,
        [
            "enter a",
            "decide a 0",
            "decide a 4",
            "exit a",
            "enter b",
            "decide b 1",
            "exit b",
            "enter c"
        ]
    );
    assert_eq!(machine.last_transition().map(|last| (last.from, last.to)), Some(('b', 'c')));
}

#[test]
fn a_self_transition_exits_enters_and_restarts_the_clock() {
    let (mut machine, mut recorder) = (StateMachine::new('a'), Recorder::default());
    machine.update(&mut recorder, 0);
    recorder = Recorder { wish: Some('a'), calls: Vec::new() };
    machine.update(&mut recorder, 5);
    machine.update(&mut recorder, 7);
    assert_eq!(recorder.calls, ["decide a 5", "exit a", "enter a", "decide a 2"]);
}
