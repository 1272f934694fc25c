import CalSupport

/// Nests lines into a component by their `BEGIN`s and `END`s.
struct ComponentBuilder {
    private static var usualLinesOfEvent: Int { 15 }
    private static var usualLinesOfAlarm: Int { 4 }

    /// The open components around ``current``, the outermost first.
    private var outer: [Component] = []
    private var current: Component?

    mutating func add(_ line: consuming ContentLine, log: inout WarningLog) {
        if line.isNamed("BEGIN") {
            begin(line, log: &log)
        } else if line.isNamed("END") {
            end(line, log: &log)
        } else {
            current?.properties.append(line)
        }
    }

    /// The outermost component, with whatever is still open inside it closed.
    mutating func finish(log: inout WarningLog) -> Component {
        while !outer.isEmpty {
            closeUnended(log: &log)
        }
        return current ?? Component(name: "X-EMPTY")
    }

    private mutating func begin(_ line: ContentLine, log: inout WarningLog) {
        guard let name = line.componentName, outer.count < ICSLimits.nesting else {
            return keepUnmatched(line, log: &log)
        }
        if MissingEnd.isShown(byBeginning: name, inside: current?.name) {
            closeUnended(log: &log)
        }

        var component = Component(name: name)
        component.number = line.number
        if let parent = current.take() {
            outer.append(parent)
            component.properties.reserveCapacity(Self.usualLinesOfAlarm)
        } else {
            component.properties.reserveCapacity(Self.usualLinesOfEvent)
        }
        current = component
    }

    private mutating func end(_ line: ContentLine, log: inout WarningLog) {
        let name = line.componentName
        guard name == current?.name || outer.contains(where: { $0.name == name }) else {
            return keepUnmatched(line, log: &log)
        }

        while current?.name != name {
            closeUnended(log: &log)
        }
        close()
    }

    private mutating func keepUnmatched(_ line: ContentLine, log: inout WarningLog) {
        let kept = StrayLine.keep(unmatched: line, log: &log)
        current?.properties.append(kept)
    }

    private mutating func closeUnended(log: inout WarningLog) {
        if let current {
            MissingEnd.warn(about: current, log: &log)
        }
        close()
    }

    /// Hands the current component to its parent. The outermost one stays current.
    private mutating func close() {
        guard var parent = outer.popLast(), let child = current.take() else { return }
        parent.children.append(child)
        current = parent
    }
}
