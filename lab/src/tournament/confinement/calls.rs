//! This module has seccomp refuse the system calls that reach past Landlock.

use std::collections::BTreeMap;
use std::io;

use nix::unistd::Pid;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

use super::files::Signals;

/// These reach the network, or other programs on this computer.
const CONNECTING: &[i64] = &[libc::SYS_socket, libc::SYS_io_uring_setup];
/// Landlock guards what is in a file, but not its owner, rights, times or attributes.
const CHANGING_FILES: &[i64] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_truncate,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
];
/// These do the same, and have one number on every processor: `fchmodat2`, `setxattrat`,
/// `removexattrat` and `file_setattr`.
const CHANGING_FILES_NEWLY: &[i64] = &[452, 463, 466, 469];
/// Only older processors have these.
#[cfg(target_arch = "x86_64")]
const CHANGING_FILES_OF_OLD: &[i64] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const CHANGING_FILES_OF_OLD: &[i64] = &[];
/// These hold memory that the watch would not count, or reach what other programs share.
const SHARING_MEMORY: &[i64] = &[
    libc::SYS_memfd_create,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
];
/// These leave the cage, or reach the user's other programs and keys.
const REACHING_OUT: &[i64] = &[
    libc::SYS_setsid,
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_syslog,
];
const SIGNALLING: &[i64] = &[
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_pidfd_send_signal,
];
/// These take a process as their first argument, where 0 is the caller.
const ONLY_FOR_ITSELF: [i64; 3] = [
    libc::SYS_prlimit64,
    libc::SYS_sched_setscheduler,
    libc::SYS_sched_setattr,
];
/// Some systems take each call under a second number too, which has this bit set.
const X32_BIT: i64 = 1 << 30;

/// The thread's children can join the `group` of processes, and no other.
pub(super) fn restrict(group: Pid, signals: Signals) -> io::Result<()> {
    let program = filter(group, signals).map_err(io::Error::other)?;
    seccompiler::apply_filter(&program).map_err(io::Error::other)
}

fn filter(group: Pid, signals: Signals) -> Result<BpfProgram, BackendError> {
    let when = |argument: u8, test: SeccompCmpOp, value: i32| {
        let value = u64::from(value.cast_unsigned());
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?;
        Ok(vec![SeccompRule::new(vec![condition])?])
    };

    let mut always = [
        CONNECTING,
        CHANGING_FILES,
        CHANGING_FILES_NEWLY,
        CHANGING_FILES_OF_OLD,
        SHARING_MEMORY,
        REACHING_OUT,
    ]
    .concat();
    if signals == Signals::Anyone {
        always.extend(SIGNALLING);
    }
    let mut refused: BTreeMap<i64, Vec<SeccompRule>> =
        always.into_iter().map(|call| (call, Vec::new())).collect();
    for call in ONLY_FOR_ITSELF {
        refused.insert(call, when(0, SeccompCmpOp::Ne, 0)?);
    }
    refused.insert(
        libc::SYS_setpgid,
        when(1, SeccompCmpOp::Ne, group.as_raw())?,
    );
    // A pair of datagram sockets can still send to any other by its name.
    let is_datagram = SeccompCmpOp::MaskedEq(libc::SOCK_DGRAM as u64);
    refused.insert(
        libc::SYS_socketpair,
        when(1, is_datagram, libc::SOCK_DGRAM)?,
    );

    for (call, rules) in refused.clone() {
        refused.insert(call | X32_BIT, rules);
    }
    let refusal = SeccompAction::Errno(libc::EPERM.cast_unsigned());
    let processor = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(refused, SeccompAction::Allow, refusal, processor)?.try_into()
}
