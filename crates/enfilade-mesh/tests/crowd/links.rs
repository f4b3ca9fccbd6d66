use enfilade_mesh::*;
use enfilade_nav::Vec3;

use crate::stage::*;

const EDGE: Vec3 = Vec3::new(10.0, 3.0, 5.0);
const FOOT: Vec3 = Vec3::new(13.0, 0.0, 5.0);

/// A roof, a yard, and a drop from one to the other.
fn roof() -> (Stage, LinkId) {
    let mut stage = Stage::new(&[[0.0, 0.0, 10.0, 10.0, 3.0], [12.0, 0.0, 30.0, 10.0, 0.0]]);
    let link = stage.mesh.add_link(Link::one_way(EDGE, FOOT)).unwrap();
    (stage, link)
}

#[test]
fn a_queue_glides_down_a_one_way_link_and_cannot_come_back() {
    let (mut stage, _) = roof();
    let agents = [1.0, 3.0, 5.0, 7.0, 9.0]
        .map(|z| stage.send(at(2.0, z).raised(3.0), at(25.0, z), walker()));
    let mut last = agents.map(|agent| stage.agent(agent).position());
    stage.until(20.0, |stage| {
        let now = agents.map(|agent| stage.agent(agent).position());
        assert!(now.iter().zip(last).all(|(now, last)| now.is_within(3.51 * TICK, last)));
        last = now;
        stage.count(AgentStatus::Arrived) == 5
    });
    stage.crowd.set_destination(&stage.mesh, agents[0], at(2.0, 2.0).raised(3.0)).unwrap();
    stage.track(agents[0], AgentStatus::Unreachable, 10.0);
}

#[test]
fn the_game_may_take_an_agent_across() {
    let (mut stage, link) = roof();
    let settings = walker().auto_links(false);
    let agent = stage.send(at(2.0, 2.0).raised(3.0), at(25.0, 2.0), settings);
    assert_eq!(stage.crowd.finish_link(&stage.mesh, agent), Err(CrowdError::NotOnLink));
    stage.track(agent, AgentStatus::OnLink, 5.0);
    stage.wait(3.0);
    let crossing = stage.agent(agent).crossing().unwrap();
    assert_eq!((crossing.link, crossing.from, crossing.to), (link, EDGE, FOOT));
    assert!(stage.agent(agent).position().is_within(0.6, EDGE));
    stage.crowd.finish_link(&stage.mesh, agent).unwrap();
    assert_eq!(stage.agent(agent).position(), FOOT);
    stage.all_arrive(6.0);
}

#[test]
fn a_link_that_is_removed_is_not_taken_even_before_the_next_search() {
    let (mut stage, link) = roof();
    stage.crowd.set_search_budget(0);
    let agents = [4.0, 6.0].map(|z| stage.send(at(9.0, z).raised(3.0), at(25.0, z), walker()));
    stage.wait(2.0 * TICK);
    let _ = stage.mesh.remove_link(link).unwrap();
    stage.until(5.0, |stage| {
        assert_eq!(stage.count(AgentStatus::OnLink), 0);
        stage.count(AgentStatus::Moving) == 0
    });
    assert!(agents.iter().all(|&agent| stage.agent(agent).is_path_partial()));
}

#[test]
fn a_trip_may_begin_and_end_on_a_link_and_change_in_the_air() {
    let (mut stage, _) = roof();
    let agent = stage.send(EDGE, FOOT, walker());
    stage.all_arrive(2.0);
    stage.crowd.warp(&stage.mesh, agent, EDGE).unwrap();
    stage.track(agent, AgentStatus::OnLink, 0.1);
    stage.crowd.set_destination(&stage.mesh, agent, at(20.0, 2.0)).unwrap();
    stage.all_arrive(5.0);
    assert!(stage.agent(agent).position().is_within(0.1, at(20.0, 2.0)));
}
