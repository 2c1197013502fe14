//! Every process that descends from this one, so that none is left behind.
//!
//! On Linux this process adopts orphans, so even one that starts a session of its own stays a
//! descendant, and `/proc` shows them all. Elsewhere the family is empty, and the process group and
//! the CPU limit are all that holds a program.

use rustix::{
    param::{clock_ticks_per_second, page_size},
    process::{Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process, waitid, waitpid},
};
use std::{collections::HashSet, fs, io, time::Duration};

struct Member {
    pid: Pid,
    parent: i32,
    /// Its own, and those of the children that it has waited for.
    cpu_ticks: u64,
    resident_pages: u64,
}

/// What the family uses in all.
pub struct Usage {
    pub processes: usize,
    pub cpu: Duration,
    pub memory: u64,
}

pub struct Family {
    /// Children inherited from whoever started this process. They are none of our business.
    strangers: HashSet<Pid>,
}

fn member(pid: Pid) -> Option<Member> {
    let stat = fs::read(format!("/proc/{}/stat", pid.as_raw_pid())).ok()?;
    // The second field is a name in brackets that may hold anything. proc(5) numbers from 1.
    let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
    let fields: Vec<&str> = after_name.split_whitespace().collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    Some(Member {
        pid,
        parent: field(4)? as i32,
        cpu_ticks: (14..=17).map(field).sum::<Option<u64>>()?,
        resident_pages: field(24)?,
    })
}

impl Family {
    /// From now on, every new child of this process belongs to the family.
    pub fn found() -> io::Result<Family> {
        let strangers = Family { strangers: HashSet::new() }.members().iter().map(|member| member.pid).collect();
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(getpid()))?;
        Ok(Family { strangers })
    }

    /// Parents come before their children.
    fn members(&self) -> Vec<Member> {
        let childless =
            waitid(WaitId::All, WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT).is_err();
        let entries = fs::read_dir("/proc").ok().filter(|_| !childless).into_iter().flatten().flatten();
        let pids = entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?));
        let mut others: Vec<Member> = pids.filter(|pid| !self.strangers.contains(pid)).filter_map(member).collect();
        let (mut members, mut parents) = (Vec::new(), HashSet::from([getpid().as_raw_pid()]));
        while !parents.is_empty() {
            let children: Vec<Member> = others.extract_if(.., |other| parents.contains(&other.parent)).collect();
            parents = children.iter().map(|child| child.pid.as_raw_pid()).collect();
            members.extend(children);
        }
        members
    }

    pub fn usage(&self) -> Usage {
        let members = self.members();
        let ticks: u64 = members.iter().map(|member| member.cpu_ticks).sum();
        let pages: u64 = members.iter().map(|member| member.resident_pages).sum();
        let cpu = Duration::from_millis(ticks * 1000 / clock_ticks_per_second());
        Usage { processes: members.len(), cpu, memory: pages * page_size() as u64 }
    }

    /// Kills and reaps until nobody is left who can be killed.
    pub fn end(&self) {
        loop {
            let mut killed = self.members();
            killed.retain(|member| kill_process(member.pid, Signal::KILL).is_ok());
            if killed.is_empty() {
                return;
            }
            // Once its parent is reaped, a process is our child.
            for member in killed {
                let _ = waitpid(Some(member.pid), WaitOptions::empty());
            }
        }
    }
}
