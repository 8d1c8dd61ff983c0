//! A game is found by mDNS, between two network namespaces that reach nothing but each other.

use std::process::Command;

use hordehall_tests::command;

/// This runs in the friend's namespace, and makes the host's. A server prints a line once it is
/// ready.
const SCRIPT: &str = r#"
set -eu
mkfifo ready
unshare --net sh -c 'echo > ready; exec sleep 600' & host=$!
read -r _ < ready
there() { nsenter --target $host --net "$@"; }
ip link add friend type veth peer name host netns $host
ip address add 10.77.0.2/24 dev friend; ip link set friend up; ip link set lo up
there ip address add 10.77.0.1/24 dev host; there ip link set host up; there ip link set lo up
serve() { mkfifo "$2.out"; nsenter --target $host --net "$SERVER" "$@" > "$2.out" & read -r _ < "$2.out"; }

serve --data quiet --listen 0.0.0.0:7500
echo "sockets on the mDNS port: $(there cat /proc/net/udp /proc/net/udp6 | grep -c :14E9 || true)"
mkdir loud; echo 'name = "Friday Hall"' > loud/server.toml
serve --data loud --lan
for _ in $(seq 20); do found=$("$GAME" --find-lan); [ -z "$found" ] || break; done
echo "$found"
"$LAB" swarm --join "${found%% *}" --data friend --players 1 --seconds 0.2 --json | grep -m1 '"errors"'

# The name's IPv6 address is tried first, and nothing there ever answers.
serve --data both --listen '[::]:7600'
ip address add fd77::2/64 dev friend nodad
ip neighbour add fd77::1 lladdr 02:00:00:00:00:01 dev friend
printf 'fd77::1 hall\n10.77.0.1 hall\n' > hosts; mount --bind hosts /etc/hosts
echo 'precedence ::/0 100' > gai.conf; [ ! -e /etc/gai.conf ] || mount --bind gai.conf /etc/gai.conf
export RESOLV_MULTI=on
getent ahosts hall | grep STREAM | cut -d ' ' -f 1
"$LAB" swarm --join hall:7600 --data friend --players 1 --seconds 0.2 --json | grep -m1 '"errors"'
"#;

#[test]
#[ignore = "needs iproute2 and the right to make network namespaces; ./check sees to it"]
fn only_a_server_that_is_open_to_the_lan_is_found_and_any_can_be_joined_past_a_dead_ipv6_address() {
    let folder = tempfile::TempDir::new().unwrap();
    let mut friend = Command::new("unshare");
    friend.args(["--user", "--map-root-user", "--net"]);
    // It has process ids of its own too, so that all that it starts ends with it.
    friend.args(["--pid", "--fork", "--mount-proc"]);
    friend.args(["sh", "-c", SCRIPT]);
    let path = std::env::var("PATH").unwrap();
    friend.env("PATH", format!("{path}:/usr/sbin:/sbin"));
    for (name, binary) in [
        ("SERVER", "hordehall-server"),
        ("GAME", "hordehall"),
        ("LAB", "hordehall-lab"),
    ] {
        friend.env(name, command(binary, "").get_program());
    }
    let output = friend.current_dir(folder.path()).output().unwrap();

    let stdout = String::from_utf8(output.stdout).unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    let said: Vec<_> = stdout
        .lines()
        .map(|line| line.trim_matches([' ', ',']))
        .collect();
    let expected = [
        "sockets on the mDNS port: 0",
        "10.77.0.1:7420  Friday Hall",
        "\"errors\": 0",
        "fd77::1",
        "10.77.0.1",
        "\"errors\": 0",
    ];
    assert_eq!(said, expected, "{stderr}");
}
