//! Makes a reset connection an error.
//!
//! A response with no stated length ends when the server closes the connection. ureq takes a reset for such an end
//! too, and would return half a file as if the file were whole.

use std::io::{self, ErrorKind};

use ureq::Error;
use ureq::unversioned::transport::{Buffers, ConnectionDetails, Connector, NextTimeout, Transport};

/// Wraps each connection of the connector before it in the chain.
#[derive(Debug)]
pub(super) struct ReportResets;

#[derive(Debug)]
pub(super) struct Connection<T>(T);

impl<T: Transport> Connector<T> for ReportResets {
    type Out = Connection<T>;

    fn connect(&self, _: &ConnectionDetails<'_>, chained: Option<T>) -> Result<Option<Self::Out>, Error> {
        Ok(chained.map(Connection))
    }
}

impl<T: Transport> Transport for Connection<T> {
    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, Error> {
        match self.0.await_input(timeout) {
            // ureq passes an error of the kind `BrokenPipe` on to its caller.
            Err(Error::Io(cause))
                if matches!(cause.kind(), ErrorKind::ConnectionReset | ErrorKind::ConnectionAborted) =>
            {
                Err(Error::Io(io::Error::new(ErrorKind::BrokenPipe, cause)))
            }
            outcome => outcome,
        }
    }

    fn buffers(&mut self) -> &mut dyn Buffers {
        self.0.buffers()
    }

    fn transmit_output(&mut self, amount: usize, timeout: NextTimeout) -> Result<(), Error> {
        self.0.transmit_output(amount, timeout)
    }

    fn is_open(&mut self) -> bool {
        self.0.is_open()
    }

    fn is_tls(&self) -> bool {
        self.0.is_tls()
    }
}
