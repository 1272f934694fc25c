import CalSupport
import Foundation
import Testing

struct SideJobTests {
    private struct Trouble: Error {}

    @Test func theWorkRunsOnAnotherThread() throws {
        let thread = try SideJob.run({ ThreadIdentity.current }, during: { try $0.result() })
        #expect(thread != .current)
    }

    @Test func itsErrorComesWithTheResult() {
        #expect(throws: Trouble.self) {
            try SideJob<Int>.run({ throw Trouble() }, during: { try $0.result() })
        }
    }

    @Test func workThatNobodyWaitsForIsCancelled() throws {
        let endless: @Sendable () throws -> Void = {
            while true {
                try Cancellation.check()
                usleep(100)
            }
        }
        let job = try SideJob.run(endless) { $0 }
        #expect(throws: CancellationError.self) { try job.result() }
    }
}
