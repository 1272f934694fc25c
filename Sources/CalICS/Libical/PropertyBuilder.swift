import CLibical
import CalDates
import CalEvents

/// Owns one of libical's properties while it is put together, and has libical serialise it.
struct PropertyBuilder: ~Copyable {
    private let name: String
    private let property: OpaquePointer?

    /// A property of libical's `kind`, whose line will be called `name`.
    init(_ name: String, carriedBy kind: icalproperty_kind) {
        Libical.setUp()
        self.name = name
        property = icalproperty_new(kind)
    }

    /// A property called `name`. If libical does not know the name, it is built as one of the kind `model`.
    init(_ name: String, orLike model: icalproperty_kind) {
        self.init(name, carriedBy: Libical.propertyKind(named: name) ?? model)
    }

    deinit {
        icalproperty_free(property)
    }

    /// Takes over a new value.
    mutating func set(_ value: OpaquePointer?) {
        icalproperty_set_value(property, value)
    }

    /// Makes a time the value, with its `TZID` if it has one.
    mutating func set(_ time: EventTime) {
        set(LibicalFaults.newValue(for: icaltimetype(time)))
        addZone(of: time)
    }

    /// Takes over a new parameter.
    mutating func add(_ parameter: OpaquePointer?) {
        icalproperty_add_parameter(property, parameter)
    }

    mutating func addZone(of time: EventTime) {
        guard case .zoned(_, let zone) = time else { return }
        add(icalparameter_new_tzid(LibicalFaults.writable(parameter: zone.identifier)))
    }

    /// The property as libical writes it, but unfolded, since all lines of an export are folded alike.
    func line() -> ContentLine {
        let folded = Libical.string(taking: icalproperty_as_ical_string_r(property)) ?? ""
        let unfolded = folded.withBytes(\.unfolded)
        let line = ContentLine(parsing: unfolded, number: 0)

        if let line, line.name == name {
            return line
        }
        return ContentLine(name, line?.parameters ?? [], value: line?.value ?? "")
    }
}
