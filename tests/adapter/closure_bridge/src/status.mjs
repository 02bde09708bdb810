const success = (...lines) => ({ kind: 'success', text: lines.join('\n') });
const line = (row) => `第 ${row.turn} 轮：${row.reason}，${row.bytes} 字节 ${row.lessons ?? ''}`;

export function handleMseCommand(bridge, rawInput, { sessionId, projectKey }) {
  const input = rawInput.trim();
  if (input.startsWith('now ')) {
    if (!bridge.isEnabled()) return success('控制器已暂停，本轮不会注入');
    const report = bridge.diagnose({ sessionId, projectKey, prompt: input.slice(4) });
    return report.ok ? success(`预演：${report.prompted.reason}`) : { kind: 'error', text: '预演没有完成' };
  }
  if (!['', 'status', 'why', 'detail'].includes(input)) return { kind: 'error', text: '用法：/mse [why | now 任务]' };
  const { recent, reasons } = bridge.recallStatus(sessionId, projectKey);
  if (input === '' || input === 'status') return success(...recent.slice(-1).map(line), reasons.join(' '));
  return success(...recent.map(line), ...bridge.listLessons(sessionId, projectKey).map(({ instruction }) => instruction));
}
