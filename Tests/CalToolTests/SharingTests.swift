import Foundation
import Testing

/// Several programs on one store.
struct SharingTests {
    @Test func eightWritersEightReadersAndBackups() throws {
        let tool = try Tool.withWork()
        for number in 1...8 {
            try tool.write(Calendars.many(50, named: "c\(number)"), to: "\(number).ics")
        }

        let outcome = try tool.shell(
            """
            for n in 1 2 3 4 5 6 7 8; do
                ("$0" import $n.ics && "$0" backup $n.db || echo "writer $n failed" >&2) &
                (for i in 1 2 3; do "$0" export >seen-$n-$i || echo "reader $n failed" >&2; done) &
            done
            wait
            """)
        #expect(outcome.errors == "")
        #expect(try tool.exported().eventCount == 2 + 8 * 50)
        #expect(try tool.integrity() == "ok")

        func holdsOnlyWholeImports(_ eventCount: Int) -> Bool {
            eventCount % 50 == 2
        }
        for number in 1...8 {
            let counts = try (1...3).map { try tool.read("seen-\(number)-\($0)").eventCount }
            #expect(counts.allSatisfy { holdsOnlyWholeImports($0) }, "\(counts)")
            #expect(counts == counts.sorted())

            let copy = try tool.exported("\(number).db")
            #expect(holdsOnlyWholeImports(copy.eventCount))
            #expect(copy.contains("UID:c\(number)-49"))
            #expect(try tool.integrity(of: "\(number).db") == "ok")
        }
    }

    @Test func twoCreatorsBothSucceed() throws {
        let tool = try Tool()
        let outcome = try tool.shell(
            """
            for n in 1 2 3 4 5 6 7 8; do
                for title in A B; do "$0" add $title --start today --store $n/new/store.db & done
                wait
            done
            """)

        #expect(outcome.errorLines.filter { !$0.contains("overlaps") } == [])
        for number in 1...8 {
            #expect(try tool.exported("\(number)/new/store.db").eventCount == 2)
        }
    }

    @Test func readersDoNotWaitForAWriter() throws {
        let tool = try Tool.withWork()
        let writer = try Database(tool.path("store.db"))
        try writer.run("BEGIN EXCLUSIVE")
        try writer.run("DELETE FROM item")

        #expect(try tool.exported().eventCount == 2)
        for line in ["show", "list", "search fair", "backup copy.db", "import work.ics --dry-run"] {
            #expect(try tool.run(line).status == 0, "\(line)")
        }

        try writer.run("ROLLBACK")
    }

    @Test func commandsOfSeveralQueriesSurviveChangesBetweenThem() throws {
        let tool = try Tool.withWork()
        try tool.write(Calendars.many(5, named: "brief"), to: "brief.ics")

        let outcome = try tool.shell(
            """
            (while [ ! -e stop ]; do "$0" import brief.ics && "$0" undo; done >/dev/null) &
            for n in 1 2 3 4; do
                for line in show 'list 2014-09' 'week --calendar brief' 'search task' 'export brief-1' 'info brief-2' stats
                do "$0" $line --color always >/dev/null 2>&1; echo $?; done
            done
            : >stop; wait
            """)

        let statuses = outcome.output.split(separator: "\n")
        #expect(statuses.count == 28)
        #expect(Set(statuses).isSubset(of: ["0", "1"]), "\(statuses)")
        #expect(outcome.errors == "")
        #expect(try tool.exported().eventCount == 2)
    }

    @Test func aNormalExitLeavesOnlyTheStore() throws {
        let tool = try Tool.withWork()
        for line in ["show", "export", "add X --start today", "delete fair@example.org", "undo", "info nobody"] {
            try tool.run(line)
            #expect(try tool.leftovers() == [], "\(line)")
        }
    }
}
