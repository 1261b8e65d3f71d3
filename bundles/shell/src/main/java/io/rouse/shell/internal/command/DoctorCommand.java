package io.rouse.shell.internal.command;

import io.rouse.api.operator.Doctor;
import io.rouse.shell.internal.output.Output;
import io.rouse.shell.internal.output.Sheet;
import io.rouse.shell.internal.output.Text;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "doctor",
        description = {"Looks for the usual troubles, and gives a remedy for each.", "It fails if it finds any."},
        footer = "  workflow:doctor")
final class DoctorCommand extends WorkflowCommand {
    @Override
    void run(Call call) {
        List<Doctor.Finding> findings = call.operations().doctor(call.caller()).examine();
        Output out = call.out();
        if (out.isJson() || findings.isEmpty()) {
            out.value(findings, "No trouble found.");
        } else {
            for (Doctor.Finding finding : findings) {
                out.value(
                        finding,
                        new Sheet()
                                .add("trouble", finding.trouble() + ": " + finding.subject())
                                .add("problem", finding.problem())
                                .add("remedy", finding.remedy()));
                out.value(finding, "");
            }
        }
        if (!findings.isEmpty()) {
            throw new Shortfall("Found " + Text.count(findings.size(), "trouble") + ".");
        }
    }
}
