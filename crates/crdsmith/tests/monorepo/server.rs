use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, thread};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Behavior {
    Normal,
    Status(u16),
    CutOff,
    Stalled,
    /// Answers nothing until this many requests have come.
    WaitingFor(usize),
    /// Answers 503 until this many requests have come.
    BusyFor(usize),
}

/// Serves a folder on loopback. Asked to be a proxy, it answers in the other server's place.
#[derive(Clone)]
pub struct Server {
    pub address: String,
    behavior: Arc<Mutex<Behavior>>,
    /// The head of each request.
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    pub fn start(root: PathBuf) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let server = Self { address, behavior: Arc::new(Mutex::new(Behavior::Normal)), requests: Arc::default() };
        let serving = server.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (server, root) = (serving.clone(), root.clone());
                thread::spawn(move || server.answer(stream, &root));
            }
        });
        server
    }

    pub fn set(&self, behavior: Behavior) {
        *self.behavior.lock().unwrap() = behavior;
    }

    pub fn take_requests(&self) -> Vec<String> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }

    fn answer(&self, mut stream: TcpStream, root: &Path) -> std::io::Result<()> {
        let head = read_head(&stream);
        self.requests.lock().unwrap().push(head.clone());
        if head.starts_with("CONNECT") {
            stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
            return self.answer(stream, root);
        }
        let path = head.split([' ', '?']).nth(1).unwrap_or_default().trim_start_matches('/');
        let behavior = *self.behavior.lock().unwrap();
        if let Behavior::WaitingFor(count) = behavior {
            crate::support::eventually("the other requests", || self.requests.lock().unwrap().len() >= count);
        }
        let (status, body, missing) = match (behavior, fs::read(root.join(path))) {
            (Behavior::Stalled, _) => return stream.read_to_end(&mut Vec::new()).map(drop),
            (Behavior::Status(status), _) => (status, Vec::new(), 0),
            (Behavior::BusyFor(count), _) if self.requests.lock().unwrap().len() <= count => (503, Vec::new(), 0),
            (Behavior::CutOff, body) => (200, body.unwrap_or(b"{}".into()), 100),
            (_, Ok(body)) => (200, body, 0),
            (_, Err(_)) => (404, Vec::new(), 0),
        };
        write!(
            stream,
            "HTTP/1.1 {status} Status\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
            body.len() + missing
        )?;
        stream.write_all(&body)
    }
}

/// A server on loopback whose answers a test writes itself. Returns the server's address.
///
/// `answer` takes the request's head, and returns the whole response.
pub fn scripted(answer: impl Fn(&str) -> String + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let _ = stream.write_all(answer(&read_head(&stream)).as_bytes());
        }
    });
    address
}

/// A response for [`scripted`]. Each of `headers` ends in `\r\n`.
pub fn response(status: u16, headers: &str, body: &str) -> String {
    format!("HTTP/1.1 {status} Status\r\nConnection: close\r\nContent-Length: {}\r\n{headers}\r\n{body}", body.len())
}

/// The path and query in the head of a request.
pub fn target(head: &str) -> &str {
    head.split(' ').nth(1).unwrap_or_default()
}

fn read_head(stream: &TcpStream) -> String {
    let lines = BufReader::new(stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join("\n")
}
