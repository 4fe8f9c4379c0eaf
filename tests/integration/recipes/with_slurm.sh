#!/usr/bin/env bash
# Runs a command beside a Slurm cluster of one node, and then stops the cluster. Start it as root under
# `unshare --net --uts`, where loopback is the only network.
set -euo pipefail
[[ $(ip -oneline link | wc -l) == 1 ]] || {
  echo "with_slurm.sh: there is a network other than loopback" >&2
  exit 2
}
ip link set lo up
# With 127.0.0.1 alone, getaddrinfo tells Slurm that there is no IPv4.
ip address add 127.0.0.2/8 dev lo
hostname localhost

cluster=$(mktemp -d)
daemons=()
stop() {
  kill "${daemons[@]}" || true
  wait
  rm -rf "$cluster"
}
trap stop EXIT
chmod 755 "$cluster"

export SLURM_CONF=$cluster/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=levelsim
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket=$cluster/munge.socket
StateSaveLocation=$cluster/state
SlurmdSpoolDir=$cluster/spool
SlurmctldPidFile=$cluster/slurmctld.pid
SlurmdPidFile=$cluster/slurmd.pid
ProctrackType=proctrack/pgid
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES
CONF

mungekey --create --keyfile "$cluster/munge.key"
munged --foreground --key-file "$cluster/munge.key" --socket "$cluster/munge.socket" \
  --pid-file "$cluster/munged.pid" --seed-file "$cluster/munge.seed" &>"$cluster/munged.log" &
daemons+=($!)

wait_for() {
  while ((SECONDS < 60)); do
    ! eval "$1" || return 0
    sleep 0.5
  done
  tail "$cluster"/*.log >&2
  exit 2
}
wait_for "[[ -S '$cluster/munge.socket' ]]"
slurmctld -D &>"$cluster/slurmctld.log" &
daemons+=($!)
slurmd -D &>"$cluster/slurmd.log" &
daemons+=($!)
wait_for "sinfo --noheader --format %t | grep -qx idle"

"$@"
