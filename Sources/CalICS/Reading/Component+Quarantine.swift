import CalSupport

extension Component {
    /// Sets aside the values in alarms and to-dos that cannot be read, as text in lines of their own.
    ///
    /// Other programs pass over a bad value in an event, but refuse the whole file for one of these.
    mutating func quarantineUnreadableValues(log: inout WarningLog) {
        for index in children.indices { children[index].quarantineUnreadableValues(log: &log) }
        guard name == "VALARM" || name == "VTODO" || name == "VJOURNAL" else { return }
        for (index, line) in properties.enumerated() where !line.hasReadableValue {
            // An alarm that is left without its trigger has a warning of its own.
            if line.name != "TRIGGER" {
                log.add(
                    .unreadableValue, line.number,
                    "cannot read \(line.value.quoted) in \(line.name), so it was set aside")
            }
            let parameters = line.parameters.map { ";\($0.name)=\($0.value)" }.joined()
            properties[index] = ContentLine(Self.unreadableLineName, text: "\(line.name)\(parameters):\(line.value)")
        }
    }
}

extension ContentLine {
    fileprivate var hasReadableValue: Bool {
        switch name {
        case "TRIGGER": Libical.duration(value) != nil || date != nil
        case "DURATION": Libical.duration(value) != nil
        case "REPEAT": integer != nil
        case "DTSTART", "DUE", "COMPLETED": date != nil
        default: true
        }
    }
}
