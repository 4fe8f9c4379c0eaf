# The nodes that take part in transitions and restarts, and their tickets.
extends Reference

const Core = preload("core.gd")

var phase = "boot"

var _journal
var _epoch = -1
var _ids = {}  # by node
var _names = ["streaming"]  # by id
var _open = {}  # the ids that this phase waits for


class Ticket:
	var _list
	var _who
	var _epoch

	func _init(list, who, epoch):
		_list = list
		_who = who
		_epoch = epoch

	func done():
		_list._report(_who, _epoch)


func _init(journal):
	_journal = journal


func add(node, tags):
	var who = _names.size()
	_ids[node] = who
	_names.append(node.name)
	node.connect("tree_exiting", self, "_remove", [node], CONNECT_ONESHOT)
	_journal.tell(Core.In.PARTICIPANT_JOINED, {"who": who, "tags": tags})
	_journal.record("participant_joined", {"who": node.name})


func take_ticket(node):
	var who = _ids[node]
	if not phase in ["ready", "restart.notice", "restart.done"] and not _open.has(who):
		_journal.tell(Core.In.TICKET_TAKEN, {"who": who, "epoch": _epoch})
		_open_wait(who)
	return Ticket.new(self, who, _epoch)


func obey(command):
	match command.kind:
		Core.Cmd.ANNOUNCE:
			for who in _open.keys():
				_close_wait(who, "interrupted")
			phase = Core.PHASES[command.phase]
			_epoch = command.epoch
			_journal.record("phase", {"phase": phase})
		Core.Cmd.OPEN_WAIT:
			_open_wait(command.who)
		Core.Cmd.CLOSE_WAIT:
			_close_wait(command.who, Core.WAIT_ENDS[command.how])
		Core.Cmd.CLEAN_UP:
			_journal.record("cleaned_up", {"who": _names[command.who]})


func _report(who, epoch):
	_journal.tell(Core.In.REPORTED, {"who": who, "epoch": epoch})
	if epoch == _epoch:
		_close_wait(who, "reported")


func _remove(node):
	_journal.tell(Core.In.PARTICIPANT_LEFT, {"who": _ids[node]})
	_journal.record("participant_left", {"who": _names[_ids[node]]})
	_ids.erase(node)


func _open_wait(who):
	_open[who] = true
	_journal.record("wait_opened", {"who": _names[who], "phase": phase})


func _close_wait(who, how):
	if _open.erase(who):
		_journal.record("wait_closed", {"who": _names[who], "phase": phase, "how": how})
