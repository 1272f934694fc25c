/// An alarm with no readable `TRIGGER`. The event is read without it.
enum UnreadableAlarm {
    static func warn(about alarm: Component, log: inout WarningLog) {
        log.add(.unreadableAlarm, alarm.number, "the alarm has no readable TRIGGER, so it will not fire")
    }
}
