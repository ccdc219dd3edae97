import { Component, type ReactNode } from 'react';
import { messageOf } from '../../text/plain.ts';

interface GuardProps {
  fallback(failure: string): ReactNode;
  children: ReactNode;
}

/** Without it, a part that throws while it renders takes the whole page with it. */
export class Guard extends Component<GuardProps, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { failure: messageOf(error) };
  }

  override render() {
    return this.state.failure === undefined ? this.props.children : this.props.fallback(this.state.failure);
  }
}
