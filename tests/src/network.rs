//! A test can have networks of its own, from which nothing outside can be reached.
//!
//! It runs itself again in new namespaces, where it is one computer and can make others.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::binaries::{BINARIES, BUILT_ALREADY};
use crate::output::stdout_of;
use crate::process::Process;

/// Runs `test` in namespaces of its own. All that it starts ends with it.
pub fn sealed_off(test: impl AsyncFnOnce()) {
    if std::env::var_os(BUILT_ALREADY).is_some() {
        Computer::THIS.run("ip link set lo up");
        return tokio::runtime::Runtime::new().unwrap().block_on(test());
    }

    let folder = tempfile::TempDir::new().unwrap();
    let path = std::env::var("PATH").unwrap();
    let mut again = Command::new("unshare");
    again.args(["--user", "--map-root-user", "--net"]);
    again.args(["--pid", "--fork", "--kill-child", "--mount-proc"]);
    again.arg(std::env::current_exe().unwrap());
    // The harness names each test's thread after it.
    again.args([std::thread::current().name().unwrap(), "--exact"]);
    again.args(["--include-ignored", "--nocapture"]);
    again.env(BUILT_ALREADY, serde_json::to_string(&*BINARIES).unwrap());
    again.env("PATH", format!("{path}:/usr/sbin:/sbin"));
    again.env("SSL_CERT_FILE", folder.path().join("authorities.pem"));

    let printed = String::from_utf8(stdout_of(&mut again)).unwrap();
    assert!(printed.contains("1 passed"), "{printed}");
}

/// Returns the file of authorities that a sealed test and its programs trust, which is not there
/// at first.
pub fn authorities_file() -> PathBuf {
    std::env::var_os("SSL_CERT_FILE").unwrap().into()
}

/// A computer has a network stack and mounts of its own, and lasts until it is dropped.
pub struct Computer {
    /// The test's own computer needs no process to keep it.
    keeper: Option<Process>,
}

impl Computer {
    pub const THIS: Self = Self { keeper: None };

    pub fn start() -> Self {
        let mut keeper = Command::new("unshare");
        keeper.args(["--net", "--mount", "sh", "-c"]);
        keeper.arg("ip link set lo up; echo ready; exec sleep infinity");
        let (keeper, _) = Process::spawn_until_ready(keeper.stdin(Stdio::null()));
        Self {
            keeper: Some(keeper),
        }
    }

    fn process_id(&self) -> u32 {
        self.keeper.as_ref().map_or(std::process::id(), Process::id)
    }

    /// Returns a command that runs `program` on this computer.
    pub fn command(&self, program: &Command) -> Command {
        let mut there = Command::new("nsenter");
        there.arg(format!("--target={}", self.process_id()));
        there.args(["--net", "--mount"]);
        there.arg(program.get_program()).args(program.get_args());
        there.stdin(Stdio::null());
        there
    }

    /// Runs a shell script, of which each line must succeed, and returns what it printed.
    pub fn run(&self, script: &str) -> String {
        let mut shell = self.command(Command::new("sh").args(["-ec", script]));
        String::from_utf8(stdout_of(&mut shell)).unwrap()
    }

    /// Lays a cable to a router, which has `SUBNET.1` and becomes our way out. We get `SUBNET.2`.
    ///
    /// The cable is called `out` here, and after the subnet there.
    pub fn plug_into(&self, router: &Self, subnet: &str) {
        let there = router.process_id();
        self.run(&format!(
            "ip link add name out type veth peer name to{subnet} netns {there}
             ip address add {subnet}.2/24 dev out
             ip link set dev out up
             ip route add default via {subnet}.1"
        ));
        router.run(&format!(
            "ip address add {subnet}.1/24 dev to{subnet}
             ip link set dev to{subnet} up
             echo 1 > /proc/sys/net/ipv4/ip_forward"
        ));
    }

    pub fn unplug(&self) {
        self.run("ip link delete dev out");
    }

    /// Makes this a router as homes have: all behind it share its address, and nothing comes in
    /// unasked.
    pub fn become_nat(&self) {
        self.run(
            "nft 'table ip home {
                chain outwards { type nat hook postrouting priority 100; oifname out masquerade; }
                chain itself { type filter hook input priority 0; iifname out drop; }
                chain inwards { type filter hook forward priority 0; iifname out ct state new drop; }
            }'",
        );
    }

    /// Lets no UDP through, as at some schools and offices.
    pub fn block_udp(&self) {
        self.run("nft 'insert rule ip home inwards meta l4proto udp drop'");
    }
}
