package ${package};

import org.osgi.service.component.annotations.Component;

@Component
public class LogMailer implements Mailer {
    @Override
    public void send(String key, String to, String text) {
        java.util.logging.Logger.getLogger("mail").info(to + ": " + text);
    }
}
