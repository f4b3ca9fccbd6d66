//! Files that were dropped on a page. They are read from the request alone, never from the disk.
//!
//! The body is a line of JSON that lists them, and then each one's bytes.

use std::path::PathBuf;
use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use enfilade::level::{Import, Level, LevelError, LevelProblem, Up};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::task::spawn_blocking;

use super::Server;
use super::levels::{limited, within_limits};
use crate::answer::Failure;

/// For all the files together.
const MOST_BYTES: usize = 256 << 20;

const MOST_LISTING_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
struct Listing {
    files: Vec<Listed>,
    /// The answers to earlier questions about these files.
    chosen: Vec<Chosen>,
}

#[derive(Deserialize)]
struct Listed {
    name: PathBuf,
    size: usize,
}

/// Named as the command line's flags are.
#[derive(Deserialize)]
#[serde(tag = "option", content = "value", rename_all = "snake_case")]
enum Chosen {
    Walls(String),
    Room(String),
    Scale(String),
    Up(String),
    Flip(String),
}

pub async fn receive(State(server): State<Arc<Server>>, body: Body) -> Response {
    // One at a time bounds the memory. The turn lasts as long as the work, even if its tab closes.
    let turn = server.uploading.clone().lock_owned().await;
    let Ok(body) = to_bytes(body, MOST_LISTING_BYTES + MOST_BYTES).await else {
        let refusal = format!("the viewer takes up to {} MiB at a time", MOST_BYTES >> 20);
        return (StatusCode::PAYLOAD_TOO_LARGE, refusal).into_response();
    };
    let reply = spawn_blocking(move || {
        let reply =
            open(&server, &body).unwrap_or_else(|failure| json!({ "error": failure.message }));
        drop(turn);
        reply.to_string()
    });
    match reply.await {
        Ok(reply) => ([(header::CONTENT_TYPE, "application/json")], reply).into_response(),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}

/// The level's description, or a question and its choices.
fn open(server: &Server, body: &[u8]) -> Result<Value, Failure> {
    let malformed = || Failure::input("bad request: the files are not as listed");
    let end = body.iter().take(MOST_LISTING_BYTES).position(|&byte| byte == b'\n');
    let (listing, mut rest) = body.split_at(end.ok_or_else(malformed)? + 1);
    let Listing { files, chosen } = serde_json::from_slice(listing).map_err(|_| malformed())?;
    let files: Option<Vec<_>> = files
        .into_iter()
        .map(|file| Some((file.name, rest.split_off(..file.size)?.to_vec())))
        .collect();
    let files = files.filter(|_| rest.is_empty()).ok_or_else(malformed)?;

    let mut import = limited(Import::default());
    for choice in chosen {
        match choice {
            Chosen::Walls(name) => import.walls.push(name),
            Chosen::Room(name) => import.room = Some(name),
            Chosen::Scale(metres) => import.scale = Some(metres.parse().map_err(Failure::input)?),
            Chosen::Up(axis) => import.up = Some(if axis == "z" { Up::Z } else { Up::Y }),
            Chosen::Flip(answer) => {
                (import.flip, import.up) = (answer == "yes", import.up.or(Some(Up::Y)))
            }
        }
    }
    match Level::from_files(&files, &import) {
        Ok(level) => Ok(server.meshes.describe(&within_limits(level)?)),
        Err(error) => question(&error).ok_or_else(|| error.into()),
    }
}

/// What a page can ask, where the command line would name a flag.
fn question(error: &LevelError) -> Option<Value> {
    let name = error.file.as_deref()?.display();
    let choice = |option, value: &str, about: &str| json!({ "option": option, "value": value, "about": about });
    let either = |option, answers: [(&str, &str); 2]| {
        answers.map(|(value, about)| choice(option, value, about)).to_vec()
    };
    let (question, choices) = match &error.problem {
        LevelProblem::Unclear { question, choices, .. } => (
            format!("{name}: {question}"),
            choices.iter().map(|each| choice(each.option, &each.value, &each.about)).collect(),
        ),
        LevelProblem::NotMetres { span, .. } => (
            format!("{name} is {span:.0} units across. How many metres is a unit?"),
            either("scale", [("0.01", "it is in centimetres"), ("1", "it is that large")]),
        ),
        LevelProblem::ZIsUp => (
            format!("The floors of {name} seem to face along z. Which axis points up?"),
            either("up", [("z", "as in Blender and Unreal"), ("y", "as in Unity and Godot")]),
        ),
        LevelProblem::FacesDown => (
            format!("The floors of {name} face downward. Turn every face over?"),
            either("flip", [("yes", "they are floors"), ("no", "they are ceilings")]),
        ),
        _ => return None,
    };
    Some(json!({ "question": question, "choices": choices }))
}
