//! Servers that are busy, hang up, redirect, or repeat what they were sent.

use std::io::Write;
use std::net::TcpListener;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::server::{Behavior, Server, response, scripted, target};
use crate::support::{Repo, crd};

fn served() -> (Repo, Server) {
    let repo = Repo::new();
    repo.write("../remote/ant.yaml", &crd("Ant", "size"));
    let server = Server::start(repo.path("../remote"));
    (repo, server)
}

/// A server that gives these responses in turn, and then hangs up on every request.
fn answering(responses: &[String]) -> String {
    let (sender, receiver) = mpsc::channel();
    responses.iter().for_each(|response| sender.send(response.clone()).unwrap());
    scripted(move |_| receiver.try_recv().unwrap_or_default())
}

fn redirect_to(location: &str) -> String {
    response(302, &format!("Location: {location}\r\n"), "")
}

#[test]
fn a_busy_server_and_a_dropped_connection_are_retried_a_few_times() {
    let (repo, server) = served();
    let whole = response(200, "", &crd("Ant", "size"));
    let (hang_up, cut_off) = (String::new(), whole[..whole.len() - 9].to_owned());
    let flaky = answering(&[response(429, "Retry-After: 0\r\n", ""), hang_up, cut_off, whole]);
    repo.ok(&format!("crdsmith list http://{flaky}/ant.yaml"));

    for (status, attempts) in [(503, 4), (404, 1)] {
        server.set(Behavior::Status(status));
        repo.fails(&format!("crdsmith list http://{}/ant.yaml", server.address), &[&format!("answered {status}")]);
        assert_eq!(server.take_requests().len(), attempts);
    }
}

#[test]
fn no_retry_comes_sooner_than_the_server_asks_or_after_the_timeout() {
    for retry_after in ["3600", "Fri, 01 Jan 2100 00:00:00 GMT"] {
        let busy = response(429, &format!("Retry-After: {retry_after}\r\n"), "");
        let server = answering(&[busy, response(200, "", &crd("Ant", "size"))]);
        Repo::new().fails(&format!("crdsmith list http://{server}/ant.yaml"), &["answered 429, and asks to wait"]);
    }
}

#[test]
fn a_download_that_ends_in_a_reset_is_not_pinned() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let repo = Repo::new();
    repo.configure(&format!("'http://{}/ant.yaml'", listener.local_addr().unwrap()));
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            // Closing a connection whose request was never read resets the connection.
            stream.peek(&mut [0]).unwrap();
            write!(stream, "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n{}", crd("Ant", "size")).unwrap();
            thread::sleep(Duration::from_millis(100));
        }
    });
    repo.fails("crdsmith regen", &["the download failed", "reset"]);
}

#[test]
fn a_password_is_decoded_and_credentials_follow_a_redirect_only_to_the_same_port() {
    let (mut repo, other) = served();
    let elsewhere = format!("http://{}/ant.yaml", other.address);
    let server = scripted(move |head| {
        // The second is `me@example.com:p/w`.
        let is_known = ["Bearer hunter2", "Basic bWVAZXhhbXBsZS5jb206cC93"].iter().any(|value| head.contains(value));
        match target(head) {
            _ if !is_known => response(401, "", ""),
            "/a/first" => redirect_to("../second"),
            "/second" => redirect_to(&elsewhere),
            _ => response(404, "", ""),
        }
    });
    repo.env.push(("TOKEN", "hunter2".into()));
    repo.ok(&format!("crdsmith list http://{server}/a/first --token-env TOKEN"));
    repo.ok(&format!("crdsmith list http://me%40example.com:p%2Fw@{server}/a/first"));
    let requests = other.take_requests();
    assert!(requests.len() == 2 && !requests.concat().to_lowercase().contains("authorization"), "{requests:?}");

    repo.fails(&format!("crdsmith list http://{server}/"), &["401", "`--token-env`"]);
    repo.configure(&format!("'http://{server}/'"));
    repo.fails("crdsmith regen", &["401", "`token-env` key"]);
}

#[test]
fn a_secret_that_a_server_repeats_reaches_no_message_and_no_cache() {
    let repo = Repo::new();
    let server = scripted(|head| match target(head).split_once('?').unwrap_or_default() {
        ("/page", query) => response(200, "", &format!("\n<html><a href=\"/login?{query}\">Sign in</a></html>")),
        ("/json", query) => response(200, "", &format!("{{\"error\": \"bad {query}")),
        ("/loop", query) => redirect_to(&format!("/loop?{query}")),
        (_, query) => redirect_to(&format!("/a b?{query}")),
    });
    for (path, cause) in [("page", "web page"), ("json", "holds no CRD"), ("loop", "10 times"), ("moved", "malformed")]
    {
        let printed = repo.fails(&format!("crdsmith list http://{server}/{path}?token=hunter2"), &[cause]);
        assert!(!printed.contains("hunter2"), "{printed}");
    }
    assert!(repo.texts("../home").values().all(|text| !text.contains("hunter2")));
}

#[test]
fn the_proxy_is_chosen_again_after_a_redirect() {
    let (mut repo, proxy) = served();
    // The proxy answers in the place of the server that it is asked for.
    let behind_proxy = proxy.address.replace("127.0.0.1", "localhost");
    let direct = scripted(move |_| redirect_to(&format!("http://{behind_proxy}/ant.yaml")));
    repo.env.push(("HTTP_PROXY", format!("http://{}", proxy.address)));
    repo.env.push(("NO_PROXY", "example.com, 127.0.0.0/8".into()));
    repo.ok(&format!("crdsmith list http://{direct}/start"));
    let requests = proxy.take_requests();
    assert!(requests.len() == 2 && requests[0].starts_with("CONNECT localhost:"), "{requests:?}");
}
