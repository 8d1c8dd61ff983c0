//! `relay` runs a relay for hosts and their guests, in place of a server.

use std::net::SocketAddr;

use hordehall_server::signalled;
use hordehall_transport::Relay;

use super::output::{print_line, print_note};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The address and TCP port to listen on, such as 0.0.0.0:7421. UDP port 7842 is used too.
    #[arg(long, value_name = "ADDR")]
    listen: SocketAddr,
}

#[tokio::main]
pub(crate) async fn run(args: Args) -> anyhow::Result<()> {
    // Each client is a socket. If this fails, the relay holds fewer.
    let _ = rlimit::increase_nofile_limit(u64::MAX);

    let relay = Relay::start(args.listen).await?;
    let address = relay.address();
    signalled(|| {
        print_note(format_args!(
            "Hosts use this relay with --relay http://NAME:{}, where NAME is this machine's public name or address. Ctrl-C stops it.",
            address.port()
        ));
        print_line(format_args!("listening on http://{address}"));
    })
    .await?;
    Ok(())
}
